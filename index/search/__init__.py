"""Finding the nearest products: features, fits and FAISS indexes."""
