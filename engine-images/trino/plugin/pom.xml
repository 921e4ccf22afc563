<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.roundhouse</groupId>
    <artifactId>roundhouse-trino</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>roundhouse-trino-plugin</artifactId>
  <description>Applies live settings inside a stock Trino. One jar serves every supported version</description>

  <properties>
    <!-- Trino 476 runs on Java 24. -->
    <maven.compiler.release>24</maven.compiler.release>
    <plugin.jar>${project.build.directory}/roundhouse-trino-plugin.jar</plugin.jar>
    <jib.skip>false</jib.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.roundhouse</groupId>
      <artifactId>roundhouse-crds</artifactId>
      <exclusions>
        <exclusion>
          <groupId>io.fabric8</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-spi</artifactId>
      <version>${trino.oldest.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>secrets-spi</artifactId>
      <version>336</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.roundhouse</groupId>
      <artifactId>roundhouse-trino-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${plugin.jar}</outputFile>
              <artifactSet>
                <includes>
                  <include>dev.roundhouse:roundhouse-crds</include>
                  <include>com.fasterxml.jackson.core:*</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>dev.roundhouse:roundhouse-crds</artifact>
                  <includes>
                    <include>dev/roundhouse/api/live/**</include>
                    <include>dev/roundhouse/api/resourcegroups/**</include>
                  </includes>
                  <excludes>
                    <exclude>dev/roundhouse/api/live/Rout*</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>com.fasterxml.jackson.core:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/services/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <!-- Trino gives plugins its own copy of Jackson's annotations, which may be older than ours. -->
              <relocations>
                <relocation>
                  <pattern>com.fasterxml.jackson</pattern>
                  <shadedPattern>dev.roundhouse.shaded.jackson</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- One for each version of Trino: much of their time is spent waiting. -->
          <forkCount>2</forkCount>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <systemPropertyVariables>
            <plugin.jar>${plugin.jar}</plugin.jar>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.google.cloud.tools</groupId>
        <artifactId>jib-maven-plugin</artifactId>
        <configuration>
          <to>
            <image>${image.prefix}/trino-addon:${image.tag}</image>
          </to>
          <extraDirectories>
            <paths>
              <path>
                <from>${project.build.directory}</from>
                <into>/opt/roundhouse</into>
                <includes>roundhouse-trino-plugin.jar</includes>
              </path>
            </paths>
          </extraDirectories>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
