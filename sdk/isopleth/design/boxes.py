"""Boxes of a grid, compiled: shrink one to its constraints, halve it, count its points, list them.

A point is a row of whole numbers: each setting's place in its list, then each element's amount in units that add up
to `total`. A box is two such rows, its lowest and highest corner. The last axis takes what the others leave, so it is
never halved.
"""

from typing import NamedTuple

import numpy as np

from isopleth.compiled import kernel

LOW, HIGH = 0, 1
_MOST_BACKTRACKS = 400


class Lattice(NamedTuple):
    root: np.ndarray  # the box around the whole grid
    least: np.ndarray  # an axis takes zero, if its box allows, and least + k × stride
    stride: np.ndarray
    first: int  # the first element's axis
    total: int
    fewest: int  # elements in an alloy
    most: int
    rows: np.ndarray  # the linear constraints: rows @ point <= limits
    limits: np.ndarray
    rising: np.ndarray  # for each row, the elements' axes from its smallest coefficient to its largest


@kernel
def _up(value: int, least: int, stride: int) -> int:
    if value <= least:
        return least if value > 0 else 0
    return value if stride == 1 else value + (least - value) % stride


@kernel
def _down(value: int, least: int, stride: int) -> int:
    if value < least:
        return min(value, 0)
    return value if stride == 1 else value - (value - least) % stride


@kernel
def _levels(low: int, high: int, least: int, stride: int) -> int:
    return (low == 0) + (0 if high == 0 else (high - max(low, least)) // stride + 1)


@kernel
def _tally(box: np.ndarray, first: int, most: int) -> tuple[int, int, int, int]:
    """The least and the most that the elements can add up to, and how many are surely and possibly present."""
    floor = sure = optional = largest = present = possible = 0
    for axis in range(first, box.shape[1]):
        low, high = box[LOW, axis], box[HIGH, axis]
        floor += low
        present += low > 0
        possible += high > 0
        if low > 0:
            sure += high
        else:
            optional += high
            largest = max(largest, high)
    return floor, sure + min(optional, (most - present) * largest), present, possible


@kernel
def _extreme(lattice: Lattice, box: np.ndarray, row: int, sign: np.int64) -> float:
    """A constraint's lowest value in the box, or its highest: what is left goes to the cheapest elements first."""
    left, value, count = lattice.total, 0.0, lattice.rising.shape[1]
    for axis in range(lattice.first, box.shape[1]):
        left -= box[LOW, axis]
    for place in range(count):
        axis = lattice.rising[row, place if sign < 0 else count - 1 - place]
        extra = min(left, box[HIGH, axis] - box[LOW, axis])
        left -= extra
        value += lattice.rows[row, axis] * (box[LOW, axis] + extra)
    return value


@kernel
def tighten(lattice: Lattice, box: np.ndarray) -> bool:
    """Shrink a box in place without losing a point. False only if it has none; for a single point, exactly then."""
    changed = True
    while changed:
        floor, ceiling, present, possible = _tally(box, lattice.first, lattice.most)
        if not (floor <= lattice.total <= ceiling and present <= lattice.most and possible >= lattice.fewest):
            return False
        changed = False
        for axis in range(lattice.first, box.shape[1]):
            old_low, old_high = box[LOW, axis], box[HIGH, axis]
            low, high = old_low, min(old_high, old_low + lattice.total - floor)
            if old_low > 0 or possible <= lattice.most:
                low = max(low, old_high + lattice.total - ceiling)
            if old_high > 0 and possible == lattice.fewest:
                low = max(low, 1)
            if old_low == 0 and present == lattice.most:
                high = 0
            if low != old_low or high != old_high:
                least, stride = lattice.least[axis], lattice.stride[axis]
                box[LOW, axis], box[HIGH, axis] = _up(low, least, stride), _down(high, least, stride)
                if box[LOW, axis] > box[HIGH, axis]:
                    return False
                changed = True
    broken = False
    for row in range(len(lattice.limits)):
        broken |= _extreme(lattice, box, row, np.int64(-1)) > lattice.limits[row]
    return not broken


@kernel
def _halve(lattice: Lattice, box: np.ndarray, weights: np.ndarray, lower: np.ndarray, upper: np.ndarray) -> int:
    """Cut across the axis that is widest when weighted, and return it; -1 for a single point. `lower` may be `box`."""
    widest, widest_width = -1, 0.0
    for axis in range(box.shape[1]):
        lower[LOW, axis] = upper[LOW, axis] = box[LOW, axis]
        lower[HIGH, axis] = upper[HIGH, axis] = box[HIGH, axis]
        width = weights[axis] * (box[HIGH, axis] - box[LOW, axis])
        if width > widest_width and axis < box.shape[1] - 1:
            widest, widest_width = axis, width
    if widest >= 0:
        low, least, stride = box[LOW, widest], lattice.least[widest], lattice.stride[widest]
        # An element's absence is set apart first: counts of elements and some descriptors jump there.
        middle = 0 if low == 0 and widest >= lattice.first else (low + box[HIGH, widest]) // 2
        lower[HIGH, widest], upper[LOW, widest] = _down(middle, least, stride), _up(middle + 1, least, stride)
    return widest


@kernel
def halve(lattice: Lattice, boxes: np.ndarray, weights: np.ndarray, halves: np.ndarray) -> int:
    """Write the halves that may hold a point, tightened, and return their number. No box is a single point."""
    count, upper = 0, np.empty((2, boxes.shape[2]), np.int64)
    for box in boxes:
        _halve(lattice, box, weights, halves[count], upper)
        count += tighten(lattice, halves[count])
        if tighten(lattice, upper):
            for axis in range(box.shape[1]):
                halves[count, LOW, axis], halves[count, HIGH, axis] = upper[LOW, axis], upper[HIGH, axis]
            count += 1
    return count


@kernel
def approach(lattice: Lattice, wishes: np.ndarray, weights: np.ndarray, stack: np.ndarray, points: np.ndarray) -> None:
    """For each wish a grid point near it, by always taking the nearer half that holds any; -1 if none is found."""
    for index in range(len(wishes)):
        for axis in range(points.shape[1]):
            stack[0, LOW, axis], stack[0, HIGH, axis] = lattice.root[LOW, axis], lattice.root[HIGH, axis]
        top = _descend(lattice, wishes[index], weights, stack)
        for axis in range(points.shape[1]):
            points[index, axis] = stack[top, LOW, axis] if top >= 0 else -1


@kernel
def _descend(lattice: Lattice, wish: np.ndarray, weights: np.ndarray, stack: np.ndarray) -> int:
    top, backtracks = np.int64(0), 0
    while top >= 0 and backtracks < _MOST_BACKTRACKS:
        far, near = stack[top], stack[top + 1]
        if tighten(lattice, far):
            cut = _halve(lattice, far, weights, far, near)
            if cut < 0:
                return int(top)
            if 2 * wish[cut] < far[HIGH, cut] + near[LOW, cut]:
                far[LOW, cut], near[LOW, cut] = near[LOW, cut], far[LOW, cut]
                far[HIGH, cut], near[HIGH, cut] = near[HIGH, cut], far[HIGH, cut]
            top += 1
        else:
            top, backtracks = top - 1, backtracks + 1
    return -1


@kernel
def _volume(lattice: Lattice, box: np.ndarray, axes: int) -> float:
    volume = 1.0
    for axis in range(axes):
        volume *= _levels(box[LOW, axis], box[HIGH, axis], lattice.least[axis], lattice.stride[axis])
    return volume


@kernel
def volumes(lattice: Lattice, boxes: np.ndarray, result: np.ndarray) -> None:
    """No box holds more points than its volume."""
    for index, box in enumerate(boxes):
        result[index] = _volume(lattice, box, box.shape[1] - 1)


@kernel
def within_limits(lattice: Lattice, boxes: np.ndarray, result: np.ndarray) -> None:
    """Whether all of a box meets the linear constraints."""
    for index, box in enumerate(boxes):
        result[index] = True
        for row in range(len(lattice.limits)):
            result[index] &= _extreme(lattice, box, row, np.int64(1)) <= lattice.limits[row]


@kernel
def sizes(lattice: Lattice, boxes: np.ndarray, result: np.ndarray) -> None:
    """The points in each tightened box, but for the linear constraints. Exact up to 2⁵³."""
    last = boxes.shape[2] - 1
    for index, box in enumerate(boxes):
        floor, _, present, possible = _tally(box, lattice.first, lattice.most)
        slack = 0
        for axis in range(lattice.first, last):
            slack += box[HIGH, axis] - box[LOW, axis]
        low, high = box[LOW, last], box[HIGH, last]
        counted = present < lattice.fewest or possible > lattice.most
        absorbs = lattice.stride[last] == 1 and low > 0 and high - low == slack == lattice.total - floor
        if absorbs and not counted:
            result[index] = _volume(lattice, box, last)
        else:
            mixtures = _mixtures(lattice, box, lattice.total - floor, slack + high - low, counted)
            result[index] = _volume(lattice, box, lattice.first) * mixtures


@kernel
def _mixtures(lattice: Lattice, box: np.ndarray, left: int, room: int, counted: bool) -> float:
    """The ways to share out `left` units above the low corner. `ways[n, s]`: n elements present, s units spent."""
    height = lattice.most + 1 if counted else 1
    ways, sums = np.zeros((height, left + 1)), np.zeros((1, left + 1))[0]
    ways[0, 0] = 1
    for axis in range(lattice.first, box.shape[1]):
        low, high, stride = box[LOW, axis], box[HIGH, axis], lattice.stride[axis]
        nearest, beyond = max(lattice.least[axis] - low, 0), high - low + stride
        room -= high - low
        for present in range(height - 1 if high > 0 else -1, -1, -1):
            for spent in range(left + 1):
                fewer = ways[present - counted, spent] if present >= counted else 0.0
                sums[spent] = fewer + (sums[spent - stride] if spent >= stride else 0.0)
            for spent in range(left + 1):
                added = sums[spent - nearest] if spent >= nearest else 0.0
                added -= sums[spent - beyond] if spent >= beyond else 0.0
                # Dropping what can no longer add up keeps every entry below the answer, and so exact.
                ways[present, spent] = (spent + room >= left) * (added + (low == 0) * ways[present, spent])
    total = 0.0
    for present in range(lattice.fewest if counted else 0, height):
        total += ways[present, left]
    return total


@kernel
def list_points(lattice: Lattice, boxes: np.ndarray, points: np.ndarray) -> int:
    """Write the boxes' points as columns, and return their number. `points` has room for the sum of the volumes."""
    last, count = boxes.shape[2] - 1, 0
    point = np.empty((2, last + 1), np.int64)[0]
    least, stride, rows, first = lattice.least, lattice.stride, lattice.rows, lattice.first
    for index in range(len(boxes)):
        rest, present = lattice.total, 0
        for axis in range(last):
            point[axis] = boxes[index, LOW, axis]
            rest -= (axis >= first) * point[axis]
            present += (axis >= first) & (point[axis] > 0)
        low, high, turning = boxes[index, LOW, last], boxes[index, HIGH, last], 0
        while turning < last:
            point[last] = rest
            for axis in range(last + 1):
                points[axis, count] = point[axis]
            valid = (low <= rest <= high) & (lattice.fewest <= present + (rest > 0) <= lattice.most)
            valid &= _up(rest, least[last], stride[last]) == rest
            for row in range(len(rows)):
                value = 0.0
                for axis in range(first, last + 1):
                    value += rows[row, axis] * point[axis]
                valid &= value <= lattice.limits[row]
            count += valid

            turning = 0  # as on an odometer
            while turning < last:
                old = point[turning]
                carry = old == boxes[index, HIGH, turning]
                new = boxes[index, LOW, turning] if carry else old + stride[turning] if old else least[turning]
                point[turning] = new
                if turning >= first:
                    rest, present = rest + old - new, present + (new > 0) - (old > 0)
                if not carry:
                    break
                turning += 1
    return count
