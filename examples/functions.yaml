# Applies on top of quickstart.yaml.
apiVersion: roundhouse.dev/v1alpha1
kind: SqlFunction
metadata:
  name: net-price
spec:
  definition: |
    FUNCTION net_price(price double, discount double)
    RETURNS double
    RETURN price * (1 - discount)
---
apiVersion: roundhouse.dev/v1alpha1
kind: SqlFunction
metadata:
  name: initials
spec:
  definition: |
    FUNCTION initials(name varchar)
    RETURNS varchar
    LANGUAGE PYTHON
    WITH (handler = 'initials')
    AS $$
    def initials(name):
        return ''.join(word[0] for word in name.split())
    $$
