"""The peer for `build`: read RATINGS, fit implicit's ALS, and save it in FOLDER."""

import os
import sys
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as implicit advises; its own threads use every core

import numpy as np
import pandas as pd
from implicit.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix, save_npz

ratings, folder = sys.argv[1], Path(sys.argv[2])
frame = pd.read_csv(ratings, usecols=["user", "item"])
(users, user_ids), (items, item_ids) = pd.factorize(frame["user"]), pd.factorize(frame["item"])
matrix = csr_matrix((np.ones(len(frame), np.float32), (users, items)))
model = AlternatingLeastSquares(factors=64, iterations=15, random_state=0)
model.fit(matrix, show_progress=False)
model.save(folder / "als.npz")
save_npz(folder / "matrix.npz", matrix, compressed=False)
np.savez(folder / "ids.npz", users=user_ids.to_numpy(), items=item_ids.to_numpy())
