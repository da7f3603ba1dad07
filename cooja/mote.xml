      <mote>
        <interface_config>
          org.contikios.cooja.interfaces.Position
          <pos x="${number}0.0" y="0.0" />
        </interface_config>
        <interface_config>
          org.contikios.cooja.mspmote.interfaces.MspMoteID
          <id>$number</id>
        </interface_config>
      </mote>
