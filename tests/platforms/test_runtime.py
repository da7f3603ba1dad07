"""The helpers that stand in for a C library on the MSP430."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mote import Library


def signed(value, bits):
    return value - (value >> bits - 1 << bits)


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


OPERATIONS = {
    ("mpyi", "mpyl"): lambda a, b, n: a * b,
    ("divu", "divul"): lambda a, b, n: a // b,
    ("remu", "remul"): lambda a, b, n: a % b,
    ("divi", "divli"): lambda a, b, n: quotient(signed(a, n), signed(b, n)),
    ("remi", "remli"): lambda a, b, n: a - b * quotient(signed(a, n), signed(b, n)),
}
SHIFTS = {
    "slll": lambda a, n: a << n,
    "srll": lambda a, n: a >> n,
    "sral": lambda a, n: signed(a, 32) >> n,
}


@pytest.fixture(scope="module")
def runtime(cache):
    helpers = [f"__mspabi_{name}" for names in [*OPERATIONS, SHIFTS] for name in names]
    return Library(cache, [], [*helpers, "memcpy", "memset", "memmove", "__ashldi3", "__lshrdi3"])


def operands(bits):
    top = 2**bits - 1
    return st.integers(1, top) | st.sampled_from([1, top, top // 2, top // 2 + 1])


@pytest.mark.parametrize("names", OPERATIONS)
@given(operands(16), operands(16), operands(32), operands(32))
def test_arithmetic(runtime, names, a, b, c, d):
    assert runtime.call(f"__mspabi_{names[0]}", a, b)[0] == OPERATIONS[names](a, b, 16) % 2**16
    low, high, *_ = runtime.call(f"__mspabi_{names[1]}", c, c >> 16, d, d >> 16)
    assert high << 16 | low == OPERATIONS[names](c, d, 32) % 2**32


@pytest.mark.parametrize("name", SHIFTS)
@given(operands(32), st.integers(0, 31))
def test_shifts(runtime, name, value, count):
    low, high, *_ = runtime.call(f"__mspabi_{name}", value, value >> 16, count)
    assert high << 16 | low == SHIFTS[name](value, count) % 2**32


@given(operands(64), st.integers(0, 63))
def test_64_bit_shifts(runtime, value, count):
    words = [value >> 16 * i for i in range(4)]
    for name, expected in (("__ashldi3", value << count), ("__lshrdi3", value >> count)):
        result = runtime.call(name, *words, count)
        assert sum(word << 16 * i for i, word in enumerate(result)) == expected % 2**64


@given(st.integers(0, 3), st.integers(0, 3), st.integers(0, 9))
def test_memory_functions(runtime, to, source, count):
    for name, argument in (
        ("memcpy", 0x1210 + source),
        ("memmove", 0x1200 + source),
        ("memset", 0x1AB),
    ):
        expected = bytearray(range(32))
        runtime.memory[0x1200:0x1220] = expected
        start = argument - 0x1200
        data = b"\xab" * count if name == "memset" else expected[start : start + count]
        expected[to : to + count] = data
        assert runtime.call(name, 0x1200 + to, argument, count)[0] == 0x1200 + to
        assert runtime.memory[0x1200:0x1220] == expected
