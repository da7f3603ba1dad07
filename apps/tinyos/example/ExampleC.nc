/** Lights the green LED if a message comes back from encryption, else the red one. */
module ExampleC {
  uses { interface Boot; interface Leds; interface Aead; interface Digest; }
}
implementation {
  uint8_t key[32], nonce[13], text[6] = "21.5 C", tag[8];

  event void Boot.booted() {
    mb_aead_params params = {nonce, sizeof nonce, NULL, 0, sizeof tag};
    call Digest.init();
    call Digest.finish(key); // stands in for a key that only your motes know
    call Aead.setKey(key, 16);
    call Aead.encrypt(&params, text, tag, text, sizeof text);
    call Leds.set(call Aead.decrypt(&params, text, tag, text, sizeof text) == MB_OK ? 2 : 1);
  }
}
