"""The peer for `recommend`: load the model saved in FOLDER, and print USER's top 10."""

import sys
from pathlib import Path

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import load_npz

folder, ids = Path(sys.argv[1]), np.load(Path(sys.argv[1]) / "ids.npz")
user = int(np.flatnonzero(ids["users"] == int(sys.argv[2]))[0])
model = AlternatingLeastSquares.load(folder / "als.npz")
items, scores = model.recommend(user, load_npz(folder / "matrix.npz")[user], N=10)
for item, score in zip(ids["items"][items], scores, strict=True):
    print(item, score)
