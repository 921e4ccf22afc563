<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.roundhouse</groupId>
    <artifactId>roundhouse-trino-distributions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>roundhouse-trino-476</artifactId>
  <packaging>pom</packaging>

  <properties>
    <trino.plugins>blackhole memory postgresql resource-group-managers tpch</trino.plugins>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-server</artifactId>
      <version>476</version>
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
    </plugins>
  </build>
</project>
