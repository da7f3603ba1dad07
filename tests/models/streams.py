"""Trivium and Grain v1, one bit at a time."""

from functools import reduce
from operator import and_, xor


def _bits(data):
    return [byte >> i & 1 for byte in data for i in range(8)]


def _apply(stream, message):
    return bytes(byte ^ sum(next(stream) << i for i in range(8)) for byte in message)


def _trivium(key, iv):
    s = [None, *_bits(key)[::-1], *[0] * 13, *_bits(iv)[::-1], *[0] * 112, 1, 1, 1]
    while True:
        t1, t2, t3 = s[66] ^ s[93], s[162] ^ s[177], s[243] ^ s[288]
        yield t1 ^ t2 ^ t3
        t1 ^= s[91] & s[92] ^ s[171]
        t2 ^= s[175] & s[176] ^ s[264]
        t3 ^= s[286] & s[287] ^ s[69]
        s = [None, t3, *s[1:93], t1, *s[94:177], t2, *s[178:288]]


def trivium(key, iv, message):
    stream = _trivium(key, iv)
    for _ in range(1152):
        next(stream)
    return _apply(stream, message)


GRAIN_G = (
    "62 60 52 45 37 33 28 21 14 9 0 63.60 37.33 15.9 60.52.45 33.28.21 63.45.28.9 60.52.37.33 "
    "63.60.21.15 63.60.52.45.37 33.28.21.15.9 52.45.37.33.28.21"
)
GRAIN_H = "1 4 0.3 2.3 3.4 0.1.2 0.2.3 0.2.4 1.2.4 2.3.4"


def _polynomial(terms, bits):
    return reduce(xor, (reduce(and_, (bits[int(i)] for i in t.split("."))) for t in terms.split()))


def _grain(key, iv):
    b, s, warm_up = _bits(key), _bits(iv) + [1] * 16, 160
    while True:
        z = _polynomial(GRAIN_H, [s[3], s[25], s[46], s[64], b[63]])
        z ^= _polynomial("1 2 4 10 31 43 56", b)
        if warm_up:
            warm_up -= 1
        else:
            yield z
            z = 0
        b = [*b[1:], s[0] ^ _polynomial(GRAIN_G, b) ^ z]
        s = [*s[1:], _polynomial("62 51 38 23 13 0", s) ^ z]


def grain_v1(key, iv, message):
    return _apply(_grain(key, iv), message)
