"""Self-play, matches and tuning on a Dask cluster."""
