"""Independent seeds for each use of chance, all derived from the run's one seed."""

from hashlib import blake2b


def derive_seed(seed: int, *labels: str | int) -> int:
    return int.from_bytes(blake2b(repr((seed, *labels)).encode(), digest_size=8).digest()) >> 1
