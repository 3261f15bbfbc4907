"""A job as machine code, by Numba and LLVM. Only the compiling process imports this."""

import gc
import importlib
import inspect
import itertools
import os
import pickle
import queue
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba import types

from keypeg.engine import compiler
from keypeg.engine.compiler import cache, lowering
from keypeg.engine.compiler.jobs import ANSWER, Job, Kind
from keypeg.engine.compiler.lowering import context
from keypeg.engine.compiler.target import target
from keypeg.rules import KeypegError

_ENTRY, _RAISED = "entry", "an exception"
_UNLINKABLE = re.compile(rf"[._]*(numba|Py|NRT|{_RAISED})")
_WORD = ir.IntType(64)
_SCALARS = {int: types.int64, bool: types.boolean, float: types.float64}


def serve() -> None:
    """Answer each job on standard input with its code, or with an error."""
    gc.disable()
    compiler.translators.update(helper=lowering.helper, instruction=lowering.instruction)
    jobs: queue.SimpleQueue[tuple[Job, str]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[jobs], daemon=True).start()
    while True:
        job, name = jobs.get()
        answer: bytes | Exception
        try:
            answer = _object_file(_translated(job), name, job.kinds is not None)
        except KeypegError as error:
            answer = error
        except Exception:
            answer = RuntimeError(f"{job.name} does not compile:\n{traceback.format_exc()}")
        print(f"\n{ANSWER.decode()}{pickle.dumps(answer).hex()}", flush=True)


def _listen(jobs: queue.SimpleQueue[tuple[Job, str]]) -> None:
    """On a thread, so that the process ends with its input, even in the middle of a job."""
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    except EOFError:
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


def _translated(job: Job) -> Any:
    """The job's LLVM module, in which C could call the function `_ENTRY`."""
    function = getattr(importlib.import_module(job.module), job.name)
    if cache.fingerprint(job.module) != job.sources:
        raise KeypegError("Keypeg's files have changed while it was running: start it again")
    modules = lowering.Modules()
    module = modules.create_ir_module(job.name)
    with context.push_code_library(modules):
        if job.kinds is None:
            _write_callback(module, function.maker(*job.constants))
        else:
            _write_kernel(module, inspect.unwrap(function), job.kinds)
    modules.add_ir_module(module)
    return modules.linked()


def _write_callback(module: Any, function: Any) -> None:
    count = function.__code__.co_argcount
    builder = _entry(module, [_WORD] * count)
    failed, result = _call(builder, function, (types.int64,) * count, builder.function.args)
    # A callback has no way to report an exception. `_object_file` sees if this call is left.
    with builder.if_then(failed):
        builder.call(ir.Function(module, ir.FunctionType(_WORD, []), _RAISED), [])
    builder.ret(result)


def _write_kernel(module: Any, function: Any, kinds: tuple[Kind, ...]) -> None:
    """The entry reads the arguments from words 1 and up, and writes the result to word 0."""
    builder, arguments = _entry(module, [_WORD.as_pointer()]), tuple(map(_type, kinds))
    (start,) = builder.function.args
    words = (builder.load(builder.gep(start, [_WORD(index)])) for index in itertools.count(1))
    values = [_read(builder, argument, words) for argument in arguments]
    failed, result = _call(builder, function, arguments, values)
    builder.store(result, start)
    builder.ret(builder.zext(builder.not_(failed), _WORD))


def _entry(module: Any, arguments: list[Any]) -> Any:
    function = ir.Function(module, ir.FunctionType(_WORD, arguments), _ENTRY)
    return ir.IRBuilder(function.append_basic_block())


def _call(builder: Any, function: Any, arguments: tuple[Any, ...], values: Any) -> tuple[Any, Any]:
    """Whether the function raised an exception, and its result as a word."""
    callee = lowering.lowered(function, arguments)
    context.add_linking_libs([callee.library])
    status, result = context.call_internal_no_propagate(
        builder, callee.fndesc, callee.signature, values
    )
    if (kind := callee.signature.return_type) == types.none:
        return status.is_error, _WORD(0)
    return status.is_error, context.cast(builder, result, kind, types.int64)


def _type(kind: Kind) -> Any:
    if not isinstance(kind, tuple):
        return _SCALARS[kind]
    if kind[0] is np.ndarray:
        _, dtype, dimensions, contiguous = kind
        return types.Array(numba.from_dtype(dtype), dimensions, "C" if contiguous else "A")
    return types.BaseTuple.from_types([_type(field) for field in kind[1:]], kind[0])


def _read(builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    """Undo `jobs.flattened`."""
    if isinstance(kind, types.BaseTuple):
        fields = [_read(builder, field, words) for field in kind]
        return context.make_tuple(builder, kind, fields)
    if isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder)
        data = builder.inttoptr(next(words), array.data.type)
        shape, strides = ([next(words) for _ in range(kind.ndim)] for _ in range(2))
        size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
        context.populate_array(
            array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None
        )
        return array._getvalue()
    if kind == types.float64:
        return builder.bitcast(next(words), ir.DoubleType())
    return context.cast(builder, next(words), types.int64, kind)


def _object_file(module: Any, name: str, long_loops: bool) -> bytes:
    """LLVM optimises the whole kernel at once. Its level 3 takes longer, and runs no faster.

    A callback's loops are short or have their vectors written out, so LLVM leaves them as they are.
    """
    # Once only the entry is visible, LLVM inlines freely and drops whatever is not called.
    for value in [*module.functions, *module.global_variables]:
        if value.name == _ENTRY:
            value.name = name
        elif not value.is_declaration:
            value.linkage = "internal"
    machine = target().machine()
    binding.set_option("keypeg", f"-unroll-max-count={2**30 if long_loops else 1}")
    tuning = binding.create_pipeline_tuning_options(2)
    tuning.loop_vectorization = tuning.loop_interleaving = long_loops
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    for value in [*module.functions, *module.global_variables]:
        if value.is_declaration and _UNLINKABLE.match(value.name):
            raise TypeError(f"it needs {value.name}, which only Numba's runtime or Python has")
    return bytes(machine.emit_object(module))
