# Generated from the Java model by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sqlfunctions.roundhouse.dev
spec:
  group: roundhouse.dev
  names:
    kind: SqlFunction
    categories:
    - roundhouse
    plural: sqlfunctions
    singular: sqlfunction
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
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
        description: "A function that queries call by its bare name. Every Trino cluster in the namespace has it, unless groups narrows that."
        properties:
          spec:
            properties:
              definition:
                description: "The function in Trino's syntax, in SQL or Python, with an unqualified name: FUNCTION twice(x bigint) RETURNS bigint RETURN 2 * x. It may begin with CREATE or CREATE OR REPLACE."
                maxLength: 65536
                minLength: 1
                type: string
              groups:
                description: The groups whose clusters have the function. Every Trino cluster in the namespace when absent.
                items:
                  type: string
                  pattern: "^[a-z]([-a-z0-9]*[a-z0-9])?$"
                  maxLength: 63
                maxItems: 128
                minItems: 1
                type: array
            required:
            - definition
            type: object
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
        required:
        - spec
    served: true
    storage: true
    subresources:
      status: {}
