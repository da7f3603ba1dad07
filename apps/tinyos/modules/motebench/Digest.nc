/** A hash. Call it from a task. */
interface Digest {
  command void init();
  command void update(const uint8_t *in, size_t bytes);
  /** Afterwards, init() must be called again. */
  command void finish(uint8_t *digest);
}
