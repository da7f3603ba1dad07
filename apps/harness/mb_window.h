/* The timed loop, and the probe of the stack. In a file of their own, so that the compiler cannot
 * make one version for the control and another for the real call. */
#ifndef MB_WINDOW_H
#define MB_WINDOW_H

#include "../../platforms/mb_port.h"
#include "mb_scene.h"

#define MB_STACK_OVERFLOWED UINT32_C(0xffffffff)

/* The control: a call that only returns. Its status means nothing. */
mb_call mb_window_nothing;

/* Restores the saved state and makes `call`, `count` times. Returns MB_OK if every call did. */
mb_status mb_window_run(mb_scene *scene, mb_call *call, uint32_t count, mb_port_reading *reading,
                        mb_port_marker marker);

/* How far down one `call` writes to the stack; MB_STACK_OVERFLOWED; or 0 if unknown. */
uint32_t mb_window_stack_bytes(mb_scene *scene, mb_call *call);

#endif
