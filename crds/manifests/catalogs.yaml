# Generated from the Java model by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: catalogs.roundhouse.dev
spec:
  group: roundhouse.dev
  names:
    kind: Catalog
    categories:
    - roundhouse
    plural: catalogs
    singular: catalog
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.connector
      name: Connector
      priority: 0
      type: string
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].status"
      name: Ready
      priority: 0
      type: string
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
      name: Reason
      priority: 0
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      priority: 0
      type: date
    - jsonPath: ".status.conditions[?(@.type==\"Ready\")].message"
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: "A data source. Every Trino cluster in the namespace sees it, unless groups narrows that."
        properties:
          spec:
            properties:
              connector:
                description: "Trino's name for the connector, such as tpch, postgresql or delta_lake."
                maxLength: 63
                pattern: "^[a-z][a-z0-9_]*$"
                type: string
              groups:
                description: The groups whose clusters see the catalog. Every Trino cluster in the namespace when absent.
                items:
                  type: string
                  pattern: "^[a-z]([-a-z0-9]*[a-z0-9])?$"
                  maxLength: 63
                maxItems: 128
                minItems: 1
                type: array
              name:
                description: "The catalog's name in SQL, for one that a resource can't have, such as sales_eu. The resource's name when absent."
                maxLength: 253
                pattern: "^[a-z0-9_][-a-z0-9_.]*$"
                type: string
              properties:
                additionalProperties:
                  type: string
                description: "The connector's properties. Values are strings, so quote numbers and booleans."
                maxProperties: 256
                type: object
                x-kubernetes-validations:
                - message: "a property's name has only letters, digits, dots, hyphens and underscores, and connector.name goes in spec.connector"
                  rule: "self.all(k, k != 'connector.name' && k.matches('^[A-Za-z0-9][-A-Za-z0-9._]*$'))"
              secretProperties:
                additionalProperties:
                  properties:
                    key:
                      description: The key that holds the value. A line break at the value's end is dropped.
                      maxLength: 253
                      pattern: "^[-._a-zA-Z0-9]+$"
                      type: string
                    name:
                      description: The Secret's name.
                      maxLength: 253
                      pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                      type: string
                  required:
                  - key
                  - name
                  type: object
                description: Properties whose values come from Secrets in this namespace.
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - message: "a property's name has only letters, digits, dots, hyphens and underscores, and connector.name goes in spec.connector"
                  rule: "self.all(k, k != 'connector.name' && k.matches('^[A-Za-z0-9][-A-Za-z0-9._]*$'))"
            required:
            - connector
            type: object
            x-kubernetes-validations:
            - fieldPath: .secretProperties
              message: a property can't be in both properties and secretProperties
              rule: "!has(self.properties) || !has(self.secretProperties) || self.secretProperties.all(k, !(k in self.properties))"
            description: What is wanted.
          status:
            properties:
              clusters:
                description: The clusters on which the present spec is in force.
                items:
                  type: string
                type: array
              conditions:
                description: "Ready: the present spec is in force and a query would run. Progressing: the operator is waiting for something that should come by itself. Degraded: something needs a person."
                items:
                  properties:
                    lastTransitionTime:
                      description: When the status last changed.
                      type: string
                    message:
                      description: "The cause, for people."
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this is about.
                      type: integer
                    reason:
                      description: "The cause, as one word that scripts can rely on."
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: "Ready, Progressing or Degraded."
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - observedGeneration
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
              observedGeneration:
                description: The generation of the spec that this status is about.
                type: integer
            type: object
            description: What the operator last saw.
        type: object
        x-kubernetes-validations:
        - message: "the catalog name system is Trino's own, and roundhouse holds the SqlFunctions: change metadata.name or spec.name"
          rule: "!((has(self.spec.name) ? self.spec.name : self.metadata.name) in ['system', 'roundhouse'])"
        required:
        - spec
    served: true
    storage: true
    subresources:
      status: {}
