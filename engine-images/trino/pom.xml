<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.roundhouse</groupId>
    <artifactId>roundhouse</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>roundhouse-trino</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>distributions</module>
    <module>testing</module>
    <module>plugin</module>
  </modules>

  <build>
    <pluginManagement>
      <plugins>
        <!-- None of these images is a Java application, so each leaves out the class path that Jib would add. -->
        <plugin>
          <groupId>com.google.cloud.tools</groupId>
          <artifactId>jib-maven-plugin</artifactId>
          <dependencies>
            <dependency>
              <groupId>com.google.cloud.tools</groupId>
              <artifactId>jib-layer-filter-extension-maven</artifactId>
              <version>0.3.0</version>
            </dependency>
          </dependencies>
          <configuration>
            <container>
              <entrypoint>INHERIT</entrypoint>
            </container>
            <pluginExtensions>
              <pluginExtension>
                <implementation>com.google.cloud.tools.jib.maven.extension.layerfilter.JibLayerFilterExtension</implementation>
                <configuration implementation="com.google.cloud.tools.jib.maven.extension.layerfilter.Configuration">
                  <filters>
                    <filter>
                      <glob>/app/**</glob>
                    </filter>
                  </filters>
                </configuration>
              </pluginExtension>
            </pluginExtensions>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
