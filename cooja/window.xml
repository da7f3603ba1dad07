  <plugin>
    org.contikios.cooja.plugins.LogListener
    <plugin_config>
      <filter />
      <formatted_time />
    </plugin_config>
    <bounds x="0" y="0" width="900" height="600" />
  </plugin>
