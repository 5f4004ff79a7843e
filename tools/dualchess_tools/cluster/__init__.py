"""Self-play, matches and SPSA on a Dask cluster."""
