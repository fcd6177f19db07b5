"""JSON over HTTP, read-only. It needs the `serve` extra: FastAPI and uvicorn."""
