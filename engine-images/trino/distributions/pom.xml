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
      </plugins>
    </pluginManagement>
  </build>
</project>
