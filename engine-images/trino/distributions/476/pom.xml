<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.roundhouse</groupId>
    <artifactId>roundhouse-trino-distributions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>roundhouse-trino-476</artifactId>
  <description>Trino 476 from its tarball. The jar is empty: Jib passes over a module that has none</description>

  <properties>
    <trino.version>476</trino.version>
    <jib.skip>${image.standins.skip}</jib.skip>
    <!-- The postgresql connector needs the Geometry type of geospatial. -->
    <trino.plugins>blackhole functions-python geospatial memory postgresql resource-group-managers tpch</trino.plugins>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-server</artifactId>
      <version>${trino.version}</version>
      <type>tar.gz</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <mkdir dir="${project.build.outputDirectory}"/>
                <exec executable="${project.basedir}/unpack.sh" failonerror="true">
                  <arg value="${io.trino:trino-server:tar.gz}"/>
                  <arg value="${trino.home}"/>
                  <arg line="${trino.plugins}"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.google.cloud.tools</groupId>
        <artifactId>jib-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
