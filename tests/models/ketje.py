"""Ketje Sr v1, with Keccak's constants derived as in FIPS 202 instead of tabulated."""

from .curupira import pieces, xor


def _rotate(lane, bits):
    return (lane << bits % 16 | lane >> -bits % 16) & 0xFFFF


def _round_constants():
    register = 1
    for _ in range(20):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << 2**j - 1
            register = register << 1 ^ (0x171 if register & 0x80 else 0)
        yield constant & 0xFFFF


def _permute(state, rounds):
    a = {(i % 5, i // 5): int.from_bytes(p, "little") for i, p in enumerate(pieces(state, 2))}
    for constant in list(_round_constants())[-rounds:]:
        c = [a[x, 0] ^ a[x, 1] ^ a[x, 2] ^ a[x, 3] ^ a[x, 4] for x in range(5)]
        a = {(x, y): v ^ c[x - 1] ^ _rotate(c[(x + 1) % 5], 1) for (x, y), v in a.items()}
        b, x, y = {(0, 0): a[0, 0]}, 1, 0
        for t in range(24):
            lane = _rotate(a[x, y], (t + 1) * (t + 2) // 2)
            x, y = y, (2 * x + 3 * y) % 5
            b[x, y] = lane
        a = {(x, y): b[x, y] ^ ~b[(x + 1) % 5, y] & b[(x + 2) % 5, y] for x, y in a}
        a[0, 0] ^= constant
    return b"".join(lane.to_bytes(2, "little") for lane in a.values())


def _absorb(state, block, frame, rounds):
    framed = bytearray((block + bytes([frame])).ljust(50, b"\0"))
    framed[4] ^= 0x08
    return _permute(xor(state, framed), rounds)


def ketje_sr_v1(key, nonce, ad, message, tag_bytes):
    start = bytearray((bytes([len(key) + 2]) + key + b"\1" + nonce + b"\1").ljust(50, b"\0"))
    start[49] ^= 0x80
    state = _permute(start, 12)
    blocks = pieces(ad, 4) or [b""]
    for i, block in enumerate(blocks, 1):
        state = _absorb(state, block, 6 if i == len(blocks) else 4, 1)
    out, blocks = b"", pieces(message, 4) or [b""]
    for i, block in enumerate(blocks, 1):
        out += xor(block, state)
        state = _absorb(state, block, *((5, 6) if i == len(blocks) else (7, 1)))
    tag = state[:4]
    while len(tag) < tag_bytes:
        state = _absorb(state, b"", 2, 1)
        tag += state[:4]
    return out, tag[:tag_bytes]
