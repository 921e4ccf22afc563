<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.roundhouse</groupId>
    <artifactId>roundhouse-trino</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>roundhouse-trino-distributions</artifactId>
  <packaging>pom</packaging>
  <description>Trino from its published artifacts, in target/home for tests and as stand-ins for trinodb/trino</description>

  <modules>
    <module>476</module>
    <module>483-connectors</module>
    <module>483</module>
  </modules>

  <properties>
    <trino.home>${project.build.directory}/home</trino.home>
    <image.standins.skip>false</image.standins.skip>
  </properties>

  <!-- Trino's own versions. The last two are repeated because the root pom names them, which beats an import. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.trino</groupId>
        <artifactId>trino-root</artifactId>
        <version>483</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>com.google.guava</groupId>
        <artifactId>guava</artifactId>
        <version>33.6.0-jre</version>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>2.0.18</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-antrun-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <groupId>com.google.cloud.tools</groupId>
          <artifactId>jib-maven-plugin</artifactId>
          <configuration>
            <to>
              <image>${image.prefix}/trino-standin:${trino.version}</image>
            </to>
            <container>
              <args>/usr/lib/trino/bin/launcher,run,--etc-dir,/etc/trino</args>
              <ports>8080</ports>
            </container>
            <extraDirectories>
              <paths>
                <path>
                  <from>${trino.home}</from>
                  <into>/usr/lib/trino</into>
                  <excludes>bin/darwin-*,bin/darwin-*/**,bin/linux-ppc64le,bin/linux-ppc64le/**</excludes>
                </path>
                <path>
                  <from>${project.basedir}/../image</from>
                </path>
              </paths>
              <permissions>
                <permission>
                  <file>/usr/lib/trino/bin/**launcher</file>
                  <mode>755</mode>
                </permission>
                <permission>
                  <file>/data/trino</file>
                  <mode>777</mode>
                </permission>
              </permissions>
            </extraDirectories>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
