<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.roundhouse</groupId>
    <artifactId>roundhouse-trino-distributions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>roundhouse-trino-483</artifactId>
  <description>Trino 483 has no published distribution, so this puts one together from its jars and 476's launcher</description>

  <properties>
    <trino.version>483</trino.version>
    <jib.skip>${image.standins.skip}</jib.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-main</artifactId>
      <version>${trino.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.roundhouse</groupId>
      <artifactId>roundhouse-trino-476</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.roundhouse</groupId>
      <artifactId>roundhouse-trino-483-connectors</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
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
                <sync todir="${trino.home}/lib">
                  <mappedresources>
                    <resources>
                      <file file="${project.build.directory}/${project.build.finalName}.jar"/>
                      <restrict>
                        <path refid="maven.runtime.classpath"/>
                        <name name="*.jar"/>
                      </restrict>
                    </resources>
                    <flattenmapper/>
                  </mappedresources>
                </sync>
                <sync todir="${trino.home}/plugin/connectors">
                  <fileset dir="../483-connectors/target/plugin"/>
                </sync>
                <copy todir="${trino.home}">
                  <fileset dir="../476/target/home" includes="bin/**" excludes="bin/launcher.properties"/>
                  <fileset dir="src/main/home"/>
                </copy>
                <chmod dir="${trino.home}/bin" includes="**/launcher" perm="755"/>
                <mkdir dir="${trino.home}/secrets-plugin"/>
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
