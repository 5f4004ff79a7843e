"""Speed, latency and memory, measured beside Stockfish in one run."""
