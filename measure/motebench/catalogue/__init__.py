"""The algorithms and targets on offer, found by their manifests."""
