# shellcheck shell=bash
# The cluster's certificate authority, and one administrator whom every component and test acts as.

write_credentials() (
  umask 077
  cd "$STATE" || exit
  local key=(-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 365) token
  openssl req -x509 "${key[@]}" -keyout ca.key -out ca.crt -subj /CN=roundhouse-local
  openssl req -x509 "${key[@]}" -keyout api.key -out api.crt -subj /CN=kube-apiserver -CA ca.crt -CAkey ca.key \
    -addext basicConstraints=CA:FALSE \
    -addext "subjectAltName=IP:$CONTROL_ADDRESS,IP:$API_SERVICE_ADDRESS,DNS:kubernetes.default.svc,DNS:kubernetes.default.svc.cluster.local"
  openssl ecparam -name prime256v1 -genkey -noout -out accounts.key
  token=$(openssl rand -hex 16)
  echo "$token,admin,admin,system:masters" >tokens.csv
  echo "Authorization: Bearer $token" >authorization
  cat >kubeconfig <<YAML
apiVersion: v1
kind: Config
current-context: local
clusters: [{name: local, cluster: {server: "https://$CONTROL_ADDRESS:6443", certificate-authority: "$STATE/ca.crt"}}]
users: [{name: admin, user: {token: "$token"}}]
contexts: [{name: local, context: {cluster: local, user: admin, namespace: default}}]
YAML
)
