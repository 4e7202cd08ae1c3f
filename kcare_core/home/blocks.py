"""Merging the cells of a mask into few rectangular blocks."""

import numpy as np

from kcare_core.geometry import Array


def merged(mask: Array) -> list[tuple[slice, ...]]:
    """Return blocks that cover a mask of any dimensions. Each grows along the last axis first."""
    left, blocks = mask.copy(), []
    for first in map(tuple, np.argwhere(mask).tolist()):
        if not left[first]:
            continue
        block = [slice(at, at + 1) for at in first]
        for axis in reversed(range(mask.ndim)):
            block[axis] = slice(first[axis], None)
            full = left[tuple(block)].all(axis=tuple(n for n in range(mask.ndim) if n != axis))
            block[axis] = slice(first[axis], first[axis] + int(np.append(full, False).argmin()))
        left[tuple(block)] = False
        blocks.append(tuple(block))
    return blocks


def largest_rectangle(mask: Array) -> tuple[slice, slice]:
    """Return the rows and the columns of the largest rectangle that a mask holds."""
    best, found, heights = 0, (slice(0, 0), slice(0, 0)), np.zeros(mask.shape[1], int)
    for row, cells in enumerate(mask, 1):
        heights = (heights + 1) * cells
        for height in np.unique(heights).tolist():
            starts, ends = (
                np.flatnonzero(np.diff(heights >= height, prepend=0, append=0)).reshape(-1, 2).T
            )
            if height * (widths := ends - starts).max() > best:
                best, widest = height * widths.max(), widths.argmax()
                found = slice(row - height, row), slice(int(starts[widest]), int(ends[widest]))
    return found
