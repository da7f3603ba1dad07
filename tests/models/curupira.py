"""Curupira-2, Marvin and LetterSoup on integers and matrices, unlike the C's bytes."""

P = [0x3, 0xF, 0xE, 0x0, 0x5, 0x4, 0xB, 0xC, 0xD, 0xA, 0x9, 0x6, 0x7, 0x8, 0x2, 0x1]
Q = [0x9, 0xE, 0x5, 0x6, 0xA, 0x2, 0x3, 0xC, 0xF, 0x0, 0x4, 0xD, 0x7, 0xB, 0x1, 0x8]


def _substitute(byte):
    high, low = P[byte >> 4], Q[byte & 15]
    for left, right in ((Q, P), (P, Q)):
        high, low = left[high & 12 | low >> 2], right[(high & 3) << 2 | low & 3]
    return high << 4 | low


S = [_substitute(byte) for byte in range(256)]


def xor(a, b):
    """As long as the shorter string."""
    return bytes(x ^ y for x, y in zip(a, b, strict=False))


def pieces(data, size):
    return [data[i : i + size] for i in range(0, len(data), size)]


def _double(byte):
    return byte << 1 ^ (0x14D if byte & 0x80 else 0)


def _gamma_pi(block):
    return bytes(S[block[3 * (i ^ j) + i]] for j in range(4) for i in range(3))


def _round(block):
    out = []
    for a0, a1, a2 in pieces(_gamma_pi(block), 3):
        two = _double(a0 ^ a1 ^ a2)
        four = _double(two)
        out += [a0 ^ two, a1 ^ four, a2 ^ two ^ four]
    return bytes(out)


def _step(block):
    value = int.from_bytes(block) << 8
    for bit in range(103, 95, -1):
        if value >> bit & 1:
            value ^= (1 << 96 | 1 << 16 | 1 << 13 | 1 << 11 | 1) << bit - 96
    return value.to_bytes(12)


def encrypt(key, block):
    for r in range(11):
        if r:
            key = _step(bytes([key[0] ^ S[r - 1]]) + key[1:])
            block = _round(block) if r < 10 else _gamma_pi(block)
        block = xor(block, [S[b] if i % 3 == 0 else b for i, b in enumerate(key)])
    return block


def _sct(block):
    return _round(_round(_round(_round(block))))


def _accumulate(seed, data, tag_bytes):
    digits = (f"{96 - 8 * tag_bytes:b}".lstrip("0") + "1").ljust(96, "0")
    total = xor(seed, (int(digits, 2) ^ 8 * len(data)).to_bytes(12))
    for block in pieces(data, 12):
        seed = _step(seed)
        total = xor(total, _sct(xor(block.ljust(12, b"\0"), seed)))
    return total


def marvin(key, message, tag_bytes):
    c = (0x2A).to_bytes(12)
    return encrypt(key, _accumulate(xor(encrypt(key, c), c), message, tag_bytes))[:tag_bytes]


def lettersoup(key, nonce, ad, message, tag_bytes):
    nonce = nonce.rjust(12, b"\0")
    seed = offset = xor(encrypt(key, nonce), nonce)
    out = b""
    for block in pieces(message, 12):
        offset = _step(offset)
        out += xor(block, encrypt(key, offset))
    total = _accumulate(seed, out, tag_bytes)
    if ad:
        total = xor(total, _sct(_accumulate(encrypt(key, bytes(12)), ad, tag_bytes)))
    return out, encrypt(key, total)[:tag_bytes]
