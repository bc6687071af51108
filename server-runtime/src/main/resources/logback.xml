<!-- Until a runtime has its home's log. Standard output is for results alone. -->
<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger{0} %msg%n</pattern>
    </encoder>
  </appender>
  <!-- POI warns of harmless oddities in .xls files, and may quote their cells. -->
  <logger name="org.apache.poi" level="OFF"/>
  <logger name="org.apache.sshd" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
