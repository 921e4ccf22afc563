package dev.roundhouse.e2e.bench.router;

import java.io.IOException;
import java.net.URI;
import java.util.List;

final class Nginx {
    private static final String CONFIGURATION = """
            daemon off;
            pid nginx.pid;
            worker_processes auto;
            pcre_jit on;
            events { worker_connections 2048; }
            http {
              access_log off;
              keepalive_requests 99999;
              client_body_temp_path temporary;
              proxy_temp_path temporary;
              fastcgi_temp_path temporary;
              uwsgi_temp_path temporary;
              scgi_temp_path temporary;
              %s
              server {
                listen %s reuseport;
                %s
              }
            }
            """;

    private Nginx() {}

    static Server proxy(Workspace workspace, URI backend) throws IOException {
        String upstream = "upstream backend { server %s; keepalive 64; keepalive_requests 99999; }"
                .formatted(backend.getAuthority());
        return start(workspace, "nginx", upstream, """
                location / {
                  proxy_pass http://backend;
                  proxy_http_version 1.1;
                  proxy_set_header Connection "";
                  proxy_set_header Host $http_host;
                  proxy_buffering off;
                  proxy_buffer_size 64k;
                  proxy_buffers 8 64k;
                }
                """);
    }

    static Server start(Workspace workspace, String name, String http, String server) throws IOException {
        URI origin = Workspace.freeOrigin();
        workspace.write("nginx.conf", CONFIGURATION.formatted(http, origin.getAuthority(), server));
        return workspace.serve(
                name, origin, List.of("nginx", "-e", "stderr", "-p", workspace.folder() + "/", "-c", "nginx.conf"));
    }
}
