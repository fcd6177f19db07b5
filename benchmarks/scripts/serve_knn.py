"""The peer for `serve`: implicit's item kNN on the pairs in RATINGS, behind FastAPI, on PORT."""

import sys

import numpy as np
import pandas as pd
import uvicorn
from fastapi import FastAPI
from implicit.nearest_neighbours import CosineRecommender
from scipy.sparse import csr_matrix

frame = pd.read_csv(sys.argv[1], dtype=str)
(users, user_ids), (items, item_ids) = pd.factorize(frame["user"]), pd.factorize(frame["item"])
matrix = csr_matrix((np.ones(len(frame)), (users, items)))
model = CosineRecommender(20)
model.fit(matrix, show_progress=False)
codes, names = {user: code for code, user in enumerate(user_ids)}, list(item_ids)
app = FastAPI()


@app.get("/recommend")
def recommend(user: str, n: int = 10) -> list[dict[str, str | float]]:
    found, scores = model.recommend(codes[user], matrix[codes[user]], N=n)
    pairs = zip(found.tolist(), scores.tolist(), strict=True)
    return [{"item": names[item], "score": score} for item, score in pairs]


@app.get("/inline")
async def inline(user: str, n: int = 10) -> list[dict[str, str | float]]:
    """The same in the event loop, which spares the handover to a thread."""
    return recommend(user, n)


uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[2]), log_level="warning", access_log=False)
