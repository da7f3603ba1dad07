configuration ExampleAppC {}
implementation {
  components MainC, LedsC, ExampleC, new AesCcmC(), new Sha256C();
  ExampleC.Boot -> MainC;
  ExampleC.Leds -> LedsC;
  ExampleC.Aead -> AesCcmC;
  ExampleC.Digest -> Sha256C;
}
