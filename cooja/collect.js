// Copies the motes' lines to the log until each has ended, one reboots, or all fall silent. The
// host gives MOTES and SILENCE_US, and waits for the line that starts "#motebench".

TIMEOUT(2000000000); // in effect never: the limit is on silence

var heardAt = 0;
var begun = {};
var ended = 0;
var verdict = "whole";

GENERATE_MSG(1000, "#tick");
// The first line is in `msg` already, so the loop yields at its end.
while (true) {
  if (msg.equals("#tick")) {
    if (time - heardAt > SILENCE_US) {
      verdict = "silent";
      break;
    }
    log.log("#\n"); // tells the host that Java is alive
    GENERATE_MSG(1000, "#tick");
  } else {
    log.log(id + "\t" + msg + "\n");
    if (msg.startsWith("@mb ")) {
      heardAt = time;
    }
    if (msg.startsWith("@mb 0 ")) {
      if (begun[id]) {
        verdict = "rebooted";
        break;
      }
      begun[id] = true;
    }
    if (/^@mb \d+ end\*/.test(msg) && ++ended == MOTES) {
      break;
    }
  }
  YIELD();
}
log.log("#motebench " + verdict + "\n");
log.testOK();
