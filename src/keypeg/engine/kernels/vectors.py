"""Portable LLVM vectors, and the few machine operations that Numba has no word for.

LLVM lowers a 512-bit vector to whatever the processor has: one AVX-512 register, two of AVX2,
four of SSE2 or NEON. Only `Writer.add_bits` names an instruction set, and it has a portable twin.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numpy.typing import NDArray

from keypeg.engine.compiler import instruction
from keypeg.engine.compiler.target import target

Array = NDArray[Any]

BLOCK = 512  # guesses weighed at once, one a bit
WORD = 64

I8, I16, I32, I64 = (ir.IntType(width) for width in (8, 16, 32, 64))
BITS = ir.VectorType(I64, BLOCK // WORD)
BYTES = ir.VectorType(I8, WORD)
SCORES = ir.VectorType(I16, WORD)


class Writer:
    """Writes LLVM code. A Python loop around these calls is unrolled; `loop` stays a loop."""

    def __init__(self, builder: Any) -> None:
        self.builder = builder
        self._ternary = "+avx512f" in target().features.split(",")
        # How many 512-bit vectors the processor can hold at once.
        self.registers = 32 if self._ternary else 8

    def __getattr__(self, name: str) -> Any:
        return getattr(self.builder, name)

    @staticmethod
    def instruction(body: Callable[..., Any]) -> Callable[..., Any]:
        """The operation `(constant, integers)` that `body(writer, constant, *integers)` writes."""

        def operation(types: Any, constant: Any, integers: Any) -> Any:
            def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
                w = Writer(builder)
                return body(w, constant.literal_value, *w.fields(values[1]))

            return types.int64(constant, integers), write

        return instruction(operation)

    def pointer(self, address: Any) -> Any:
        return self.inttoptr(address, I8.as_pointer())

    def at(self, base: Any, kind: Any, index: Any) -> Any:
        """The address of item `index` in an array of `kind` that starts at `base`."""
        index = I64(index) if isinstance(index, int) else index
        return self.gep(self.bitcast(base, kind.as_pointer()), [index])

    def get(self, base: Any, kind: Any, index: Any = 0) -> Any:
        return self.load(self.at(base, kind, index), align=1)

    def put(self, base: Any, index: Any, value: Any) -> None:
        self.store(value, self.at(base, value.type, index), align=1)

    def room(self, kind: Any, count: int = 1) -> Any:
        """Room on the stack, taken once when the function starts."""
        with self.goto_entry_block():
            return self.alloca(kind, count)

    def constants(self, values: list[int]) -> Any:
        """The address of a table of 64-bit integers."""
        kind = ir.ArrayType(I64, len(values))
        table = ir.GlobalVariable(self.module, kind, self.module.get_unique_name("table"))
        table.initializer, table.global_constant, table.linkage = kind(values), True, "internal"
        return table

    def variable(self, value: Any) -> Any:
        slot = self.room(value.type)
        self.store(value, slot)
        return slot

    def loop(self, count: Any) -> Any:
        """Repeat a block `count` times. What it gives has an `index`, and `do_break` to leave."""
        from numba.core.cgutils import for_range

        return for_range(self.builder, I64(count) if isinstance(count, int) else count)

    def fields(self, items: Any) -> list[Any]:
        """The items of a tuple."""
        return [self.extract_value(items, index) for index in range(len(items.type))]

    def splat(self, kind: Any, value: Any) -> Any:
        """A vector with the integer `value` in every lane."""
        if isinstance(value, int):
            return kind([value] * kind.count)
        if value.type != kind.element:
            value = self.trunc(value, kind.element)
        first = self.insert_element(kind(None), value, I32(0))
        return self.shuffle_vector(first, first, ir.VectorType(I32, kind.count)(None))

    def add_bits(self, a: Any, b: Any, c: Any = None) -> tuple[Any, Any]:
        """The sum and the carry of two or three bits, in every lane."""
        if c is None:
            return self.xor(a, b), self.and_(a, b)
        if self._ternary and a.type == BITS:
            # Any function of three bits is one instruction here; left to itself, LLVM uses two.
            kind = ir.FunctionType(BITS, [BITS, BITS, BITS, I32])
            name = "llvm.x86.avx512.pternlog.q.512"
            table = self.module.declare_intrinsic(name, fnty=kind)
            return self.call(table, [a, b, c, I32(0x96)]), self.call(table, [a, b, c, I32(0xE8)])
        odd = self.xor(a, b)
        return self.xor(odd, c), self.or_(self.and_(odd, c), self.and_(a, b))

    def llvm(self, name: str, *vectors: Any) -> Any:
        """Call one of LLVM's own vector functions, such as `umin`."""
        kind = vectors[0].type
        result = kind.element if "reduce" in name else kind
        suffix = f"v{kind.count}{kind.element}" if isinstance(kind, ir.VectorType) else kind
        function = self.module.declare_intrinsic(
            f"llvm.{name}.{suffix}", fnty=ir.FunctionType(result, [kind] * len(vectors))
        )
        return self.call(function, vectors)


@instruction
def call(types: Any, function: Any, arguments: Any) -> Any:
    """Call the function at an address with a tuple of integers, and return its integer."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kind = ir.FunctionType(I64, [I64] * len(arguments))
        target = builder.inttoptr(values[0], kind.as_pointer())
        return builder.call(target, Writer(builder).fields(values[1]))

    return types.int64(types.int64, types.UniTuple(types.int64, len(arguments))), write


@instruction
def wrapping_add(types: Any, a: Any, b: Any) -> Any:
    """The sum modulo 2⁶⁴. Numba's own `+` promises LLVM that it never overflows."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.add(*values)

    return types.int64(types.int64, types.int64), write


@instruction
def wrapping_multiply(types: Any, a: Any, b: Any) -> Any:
    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.mul(*values)

    return types.int64(types.int64, types.int64), write


@instruction
def popcount(types: Any, word: Any) -> Any:
    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), write


@instruction
def lowest_bit(types: Any, word: Any) -> Any:
    """The position of the lowest set bit."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), write
