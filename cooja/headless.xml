  <plugin>
    org.contikios.cooja.plugins.ScriptRunner
    <plugin_config>
      <script>$script</script>
      <active>true</active>
    </plugin_config>
  </plugin>
