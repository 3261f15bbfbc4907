"""Structs of integers and pointers, so that a kernel can pass all of its state as one address.

A struct is a class with annotations alone. Python fills one with `Filled`, and a kernel reads and
writes its fields by name. A field may be another struct, which lies inside it and so costs nothing.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.compiler import instruction

S = TypeVar("S")

# Pointers. They are indexed like arrays of one dimension, but know no length.
Bytes = Annotated[Any, "uint8"]
Shorts = Annotated[Any, "uint16"]
Ints = Annotated[Any, "int32"]
Longs = Annotated[Any, "int64"]


@cache
def _dtype(struct: Any) -> np.dtype[Any]:
    """An integer or a pointer takes eight bytes, and a pointer notes what it points to."""
    if struct is int or get_args(struct):
        return np.dtype(np.int64, metadata={"item": (get_args(struct) or (None, None))[1]})
    hints = get_type_hints(struct, include_extras=True)
    return np.dtype([(name, _dtype(hint)) for name, hint in hints.items()])


def _item(field: np.dtype[Any]) -> str | None:
    return field.metadata["item"] if field.metadata else None


class Filled:
    """Some copies of a struct in memory, which keep alive the arrays that they point to.

    `address`, `set` and indexing are about the first copy. An inner struct is an attribute.
    """

    def __init__(self, struct: type | NDArray[Any], copies: int = 1) -> None:
        self._records = np.zeros(copies, _dtype(struct)) if isinstance(struct, type) else struct
        self._arrays: dict[str, NDArray[Any]] = {}
        self.addresses = _row_addresses(self._records)
        self.address = int(self.addresses[0])

    def __getattr__(self, name: str) -> "Filled":
        return cast(Filled, vars(self).setdefault(name, Filled(self._records[name])))

    def set(self, **fields: int | NDArray[Any] | dict[str, Any]) -> None:
        for name, value in fields.items():
            if isinstance(value, dict):
                getattr(self, name).set(**value)
            elif isinstance(value, np.ndarray):
                self._records[name][0] = self._kept(name, value).ctypes.data
            else:
                self._records[name][0] = value

    def set_each(self, **fields: NDArray[Any]) -> None:
        """Give each copy one row of each array: a number, or the items that a pointer is to."""
        for name, rows in fields.items():
            pointer = _item(self._records.dtype[name])
            self._records[name] = _row_addresses(self._kept(name, rows)) if pointer else rows

    def _kept(self, name: str, array: NDArray[Any]) -> NDArray[Any]:
        item = _item(self._records.dtype[name])
        if array.dtype != item or not array.flags.c_contiguous:
            raise TypeError(f"{name} must be a contiguous array of {item}")
        self._arrays[name] = array
        return array

    def __getitem__(self, name: str) -> int:
        return int(self._records[name][0])


def _row_addresses(array: NDArray[Any]) -> NDArray[np.int64]:
    return np.asarray(array.ctypes.data + array.strides[0] * np.arange(len(array), dtype=np.int64))


@cache
def _record_type() -> Any:
    """Numba's record, which can hold pointers once it is not asked for a NumPy equivalent."""
    from numba import types
    from numba.core.datamodel import models
    from numba.extending import register_model

    class Struct(types.Record):  # type: ignore[misc]
        @property
        def dtype(self) -> Any:
            return np.dtype(f"V{self.size}")

        def __repr__(self) -> str:
            # Numba writes out a type for each overload that it rules out, which takes time.
            return "Struct"

    register_model(Struct)(models.RecordModel)
    return Struct


def _numba_type(types: Any, dtype: Any) -> Any:
    if not dtype.fields:
        return types.CPointer(getattr(types, item)) if (item := _item(dtype)) else types.int64
    fields = [
        (name, {"type": _numba_type(types, field), "offset": offset})
        for name, (field, offset) in dtype.fields.items()
    ]
    return _record_type()(fields, dtype.itemsize, aligned=True)


def caster(struct: type[S]) -> Callable[[int], S]:
    """The operation that gives a kernel the `struct` at an address."""

    def cast_address(types: Any, address: Any) -> Any:
        record = _numba_type(types, _dtype(cast(type, struct)))

        def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return builder.inttoptr(values[0], context.get_value_type(record))

        return record(types.int64), write

    return cast(Callable[[int], S], instruction(cast_address))


@instruction
def pointer_to(types: Any, array: Any) -> Any:
    """The pointer to the first item of a contiguous array."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), write


@instruction
def advanced(types: Any, pointer: Any, items: Any) -> Any:
    """The pointer that is so many items further on."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.gep(values[0], [values[1]])

    return pointer(pointer, types.int64), write


@instruction
def where(types: Any, pointer: Any) -> Any:
    """The address that a pointer holds, or that a struct is at."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.ptrtoint(values[0], context.get_value_type(types.int64))

    return types.int64(pointer), write


@instruction
def raised(types: Any, flag: Any) -> Any:
    """Read the flag that another thread sets. A plain read could be hoisted from a loop."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        byte = builder.load_atomic(values[0], "monotonic", 1)
        return builder.icmp_unsigned("!=", byte, byte.type(0))

    return types.boolean(flag), write
