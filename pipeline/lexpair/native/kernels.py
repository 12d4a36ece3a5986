"""What the Numba kernels are built from: the decorator, and a few operations on many bytes at once.

Each operation is stated in plain Python, which runs when `NUMBA_DISABLE_JIT=1`, and has a compiled form in portable
LLVM that becomes one or two vector instructions. A buffer read this way must end in `PADDING` spare bytes.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from lexpair.native.arrays import Array
from lexpair.native.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit  # its stubs lack the option `_nrt`

WINDOW = 64
PADDING = 2 * WINDOW
STRIDE = 32
"""Bytes that are hashed or copied at a time. Nearly all words take one stride, so loops over them predict well."""
MULTIPLIERS = (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93, 0xA0761D6478BD642F)


def kernel(function: Function) -> Function:
    """Compile a function with Numba so that it releases the GIL, and cache the code on disk.

    Kernels allocate nothing: callers hand them their output arrays. That lets us switch off Numba's reference
    counting, which otherwise costs two atomic operations for each array that one kernel passes to another.
    """
    compiled = _njit(nogil=True, error_model="numpy", _nrt=False)(function)
    with suppress(RuntimeError):  # no folder can be written to
        compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def step(function: Function) -> Function:
    """Compile a helper that is inlined into the kernels that call it."""
    return cast(Function, _njit(error_model="numpy", forceinline=True, _nrt=False)(function))


def padded(data: Any) -> Array:
    """A copy of some bytes, followed by `PADDING` zeros."""
    return np.concatenate([np.frombuffer(data, np.uint8), np.zeros(PADDING, np.uint8)])


def places_of(data: Array, at: int, byte: int) -> int:
    """A mask whose bit i says that `data[at + i]` is `byte`, for the `WINDOW` bytes from `at`."""
    return _as_mask(data[at : at + WINDOW] == byte)


def differences(data: Array, at: int, other: Array, other_at: int) -> int:
    """A mask whose bit i says that `data[at + i]` and `other[other_at + i]` differ, for `WINDOW` bytes."""
    return _as_mask(data[at : at + WINDOW] != other[other_at : other_at + WINDOW])


def _as_mask(window: Array) -> int:
    return int.from_bytes(np.packbits(window.reshape(WINDOW), bitorder="little"), "little")


def eight_bytes(data: Array, at: int) -> int:
    """The eight bytes from `at` as one signed number, the first of them lowest."""
    return int.from_bytes(data[at : at + 8].reshape(8), "little", signed=True)


def prefetch(array: Array, at: int) -> None:
    """Start bringing an element into the processor's cache."""


def mixed_stride(data: Array, at: int, length: int) -> np.uint64:
    """A hash of the first `length` of `STRIDE` bytes. It is part of the index format."""
    words = np.where(np.arange(STRIDE) < length, data[at : at + STRIDE], np.uint8(0)).view("<u8")
    products = words * np.array(MULTIPLIERS, np.uint64)
    return np.uint64((products ^ (products >> np.uint64(32))).sum())


def copy_stride(target: Array, target_at: int, data: Array, at: int) -> None:
    target[target_at : target_at + STRIDE] = data[at : at + STRIDE].reshape(STRIDE)


def lowest_bit(mask: int) -> int:
    """The place of the lowest set bit; `WINDOW` if there is none."""
    return (mask & -mask).bit_length() - 1 if mask else WINDOW


def bit_count(mask: int) -> int:
    return mask.bit_count()


def _address(context: Any, builder: Any, array_type: Any, array: Any, at: Any, width: int) -> Any:
    """A pointer to `width` bytes of the array, typed as a vector."""
    view = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        for index in (at, builder.add(at, at.type(width - 1))):
            numba.core.cgutils.do_boundscheck(context, builder, index, view.nitems)
    return builder.bitcast(builder.gep(view.data, [at]), ir.VectorType(ir.IntType(8), width).as_pointer())


def _load(context: Any, builder: Any, array_type: Any, array: Any, at: Any, width: int) -> Any:
    return builder.load(_address(context, builder, array_type, array, at, width), align=1)


def _broadcast(builder: Any, value: Any, width: int) -> Any:
    """A vector with `value` in each of `width` lanes."""
    lane = ir.IntType(32)
    one = builder.insert_element(ir.VectorType(value.type, width)(None), value, lane(0))
    return builder.shuffle_vector(one, one, ir.VectorType(lane, width)(None))


@intrinsic
def _places_of(typing: Any, data: Any, at: Any, byte: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        window = _load(context, builder, signature.args[0], arguments[0], arguments[1], WINDOW)
        same = builder.icmp_unsigned("==", window, _broadcast(builder, arguments[2], WINDOW))
        return builder.bitcast(same, ir.IntType(WINDOW))

    return numba.int64(data, numba.int64, numba.uint8), generate


@intrinsic
def _differences(typing: Any, data: Any, at: Any, other: Any, other_at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        a, b = (_load(context, builder, signature.args[n], arguments[n], arguments[n + 1], WINDOW) for n in (0, 2))
        return builder.bitcast(builder.icmp_unsigned("!=", a, b), ir.IntType(WINDOW))

    return numba.int64(data, numba.int64, other, numba.int64), generate


@intrinsic
def _eight_bytes(typing: Any, data: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        loaded = _load(context, builder, signature.args[0], arguments[0], arguments[1], 8)
        return builder.bitcast(loaded, ir.IntType(64))

    return numba.int64(data, numba.int64), generate


@intrinsic
def _prefetch(typing: Any, array: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address, number = (
            builder.bitcast(builder.gep(start, [arguments[1]]), ir.IntType(8).as_pointer()),
            ir.IntType(32),
        )
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        function = numba.core.cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, number(0), number(3), number(1)])  # for reading, to keep, as data
        return context.get_dummy_value()

    return numba.none(array, numba.int64), generate


@intrinsic
def _mixed_stride(typing: Any, data: Any, at: Any, length: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        stride = _load(context, builder, signature.args[0], arguments[0], arguments[1], STRIDE)
        places, words = stride.type(list(range(STRIDE))), ir.VectorType(ir.IntType(64), len(MULTIPLIERS))
        is_kept = builder.icmp_unsigned("<", places, _broadcast(builder, arguments[2], STRIDE))
        kept = builder.bitcast(builder.select(is_kept, stride, stride.type(None)), words)
        products = builder.mul(kept, words(list(MULTIPLIERS)))
        mixed = builder.xor(products, builder.lshr(products, words([32] * words.count)))
        kind = ir.FunctionType(words.element, [words])
        total = numba.core.cgutils.get_or_insert_function(builder.module, kind, "llvm.vector.reduce.add.v4i64")
        return builder.call(total, [mixed])

    return numba.uint64(data, numba.int64, numba.uint8), generate


@intrinsic
def _copy_stride(typing: Any, target: Any, target_at: Any, data: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        stride = _load(context, builder, signature.args[2], arguments[2], arguments[3], STRIDE)
        builder.store(
            stride, _address(context, builder, signature.args[0], arguments[0], arguments[1], STRIDE), align=1
        )
        return context.get_dummy_value()

    return numba.none(target, numba.int64, data, numba.int64), generate


@intrinsic
def _lowest_bit(typing: Any, mask: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, given: builder.cttz(given[0], ir.IntType(1)(0))


@intrinsic
def _bit_count(typing: Any, mask: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, given: builder.ctpop(given[0])


if not numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
    for _name in (
        "places_of", "differences", "eight_bytes", "prefetch", "mixed_stride", "copy_stride", "lowest_bit", "bit_count",
    ):  # fmt: skip
        globals()[_name] = globals()[f"_{_name}"]


@step
def same_bytes(data: Array, at: int, other: Array, other_at: int, length: int) -> bool:
    while length > WINDOW and not differences(data, at, other, other_at):
        at, other_at, length = at + WINDOW, other_at + WINDOW, length - WINDOW
    return lowest_bit(differences(data, at, other, other_at)) >= length


@step
def copy_bytes(target: Array, target_at: int, data: Array, at: int, length: int) -> None:
    """Copy `length` bytes. Up to `STRIDE` bytes after them may be overwritten, so `target` must be padded."""
    if length <= STRIDE and at + STRIDE <= len(data):
        copy_stride(target, target_at, data, at)
    else:
        for place in range(length):
            target[target_at + place] = data[at + place]


@step
def place_in(ordered: Array, value: Any) -> int:
    """The index of a value in a sorted array, or its length if absent. Numba's `searchsorted` is slow to load."""
    low, left = 0, len(ordered)
    while left > 1:
        half = left // 2
        low += half * int(ordered[np.uint64(low + half)] <= value)  # a branch would be mispredicted half the time
        left -= half
    return low if low < len(ordered) and ordered[low] == value else len(ordered)


@step
def scramble(value: np.uint64) -> np.uint64:
    """The finaliser of SplitMix64. The control's draw depends on it, so it must never change."""
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return value ^ (value >> np.uint64(31))
