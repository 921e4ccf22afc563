# Generated from the Java model by `make generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sparkclusters.roundhouse.dev
spec:
  group: roundhouse.dev
  names:
    kind: SparkCluster
    categories:
    - roundhouse
    plural: sparkclusters
    shortNames:
    - spark
    singular: sparkcluster
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.version
      name: Version
      priority: 0
      type: string
    - jsonPath: .status.group
      name: Group
      priority: 0
      type: string
    - jsonPath: .status.executors
      name: Executors
      priority: 0
      type: integer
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
        description: "A Spark driver and its executors, serving Spark SQL to one group behind the router."
        properties:
          spec:
            properties:
              accelerator:
                description: A native engine for the operators that it supports. Comet ships with Roundhouse; Gluten has to be in the image. None when absent.
                enum:
                - Comet
                - Gluten
                type: string
              allowFrom:
                description: "Who else may reach the driver's SQL port. Without this, only its own pods, the namespace's routers and the operator may."
                items:
                  properties:
                    ipBlock:
                      properties:
                        cidr:
                          type: string
                          description: See kubectl explain networkpolicy.spec.ingress.from.ipBlock.cidr
                        except:
                          items:
                            type: string
                          type: array
                          description: See kubectl explain networkpolicy.spec.ingress.from.ipBlock.except
                      type: object
                      description: See kubectl explain networkpolicy.spec.ingress.from.ipBlock
                    namespaceSelector:
                      properties:
                        matchExpressions:
                          items:
                            properties:
                              key:
                                type: string
                                description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions.key
                              operator:
                                type: string
                                description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions.operator
                              values:
                                items:
                                  type: string
                                type: array
                                description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions.values
                            type: object
                          type: array
                          description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions
                        matchLabels:
                          additionalProperties:
                            type: string
                          type: object
                          description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchLabels
                      type: object
                      description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector
                    podSelector:
                      properties:
                        matchExpressions:
                          items:
                            properties:
                              key:
                                type: string
                                description: See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions.key
                              operator:
                                type: string
                                description: See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions.operator
                              values:
                                items:
                                  type: string
                                type: array
                                description: See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions.values
                            type: object
                          type: array
                          description: See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions
                        matchLabels:
                          additionalProperties:
                            type: string
                          type: object
                          description: See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchLabels
                      type: object
                      description: See kubectl explain networkpolicy.spec.ingress.from.podSelector
                  type: object
                type: array
              cache:
                description: "The relational cache, which answers queries from stored joins and cubes. Off when absent."
                properties:
                  catalog:
                    description: "The Iceberg catalog, by its name in SQL, whose storage.s3 gives the endpoint and keys for the location's bucket. When absent, one whose warehouse is in that bucket, or else Hadoop's settings."
                    maxLength: 128
                    pattern: "^[^\\s.]+$"
                    type: string
                  location:
                    description: "The folder that holds definitions and rows, as a Hadoop URI, outside every catalog's warehouse. A file: URI has to be on a volume that all pods share."
                    maxLength: 512
                    type: string
                    x-kubernetes-validations:
                    - message: "a URI is needed, such as s3://bucket/cache, hdfs://namenode/cache or file:///mnt/shared/cache"
                      rule: "self.matches('^[a-z][a-z0-9]*://') && self.startsWith('file:') == self.matches('^[^/]*///')"
                    - message: "the cache needs a folder of its own, not a whole bucket or file system"
                      rule: "!self.matches('^[^/]*//[^/]*/?$')"
                    - message: "a location can't hold a password: keys come from a Catalog"
                      rule: "!self.matches('^[^/]*//[^/]*:[^/]*@')"
                    - message: "a folder's name has only letters, digits and . _ - = @, and is not empty or only dots"
                      rule: "self.matches('^[-A-Za-z0-9._=@:/]*$') && !self.matches('/[.]+(/|$)|[^:/]//|////|//[^/]*/.*:')"
                required:
                - location
                type: object
                x-kubernetes-validations:
                - fieldPath: .catalog
                  message: "a catalog lends its storage.s3, so the location has to be on S3"
                  rule: '!has(self.catalog) || self.location.matches(''^s3a?://'')'
              config:
                additionalProperties:
                  type: string
                description: "Spark's properties. Values are strings, so quote numbers and booleans. Those that follow from other fields are refused."
                maxProperties: 256
                type: object
                x-kubernetes-validations:
                - message: "these properties are the operator's to set, from other fields: 'spark.master', 'spark.app.name', 'spark.authenticate', 'spark.scheduler.mode', 'spark.local.dir', 'spark.driver.memory', 'spark.driver.extraJavaOptions', 'spark.executor.memory', 'spark.executor.memoryOverhead', 'spark.executor.cores', 'spark.executor.instances', 'spark.executor.extraJavaOptions', 'spark.dynamicAllocation.enabled', 'spark.dynamicAllocation.minExecutors', 'spark.dynamicAllocation.maxExecutors', 'spark.decommission.enabled', 'spark.kubernetes.namespace', 'spark.kubernetes.container.image', 'spark.kubernetes.executor.container.image', 'spark.kubernetes.executor.podTemplateFile', 'spark.kubernetes.driver.pod.name', 'spark.kubernetes.allocation.pods.allocator', 'spark.sql.cache.location', 'spark.sql.cache.internal', 'spark.roundhouse.cache.catalog'"
                  rule: "['spark.master', 'spark.app.name', 'spark.authenticate', 'spark.scheduler.mode', 'spark.local.dir', 'spark.driver.memory', 'spark.driver.extraJavaOptions', 'spark.executor.memory', 'spark.executor.memoryOverhead', 'spark.executor.cores', 'spark.executor.instances', 'spark.executor.extraJavaOptions', 'spark.dynamicAllocation.enabled', 'spark.dynamicAllocation.minExecutors', 'spark.dynamicAllocation.maxExecutors', 'spark.decommission.enabled', 'spark.kubernetes.namespace', 'spark.kubernetes.container.image', 'spark.kubernetes.executor.container.image', 'spark.kubernetes.executor.podTemplateFile', 'spark.kubernetes.driver.pod.name', 'spark.kubernetes.allocation.pods.allocator', 'spark.sql.cache.location', 'spark.sql.cache.internal', 'spark.roundhouse.cache.catalog'].all(k, !(k in self))"
                - message: "a property's name begins with spark. and has only letters, digits, dots, hyphens, slashes and underscores"
                  rule: "self.all(k, k.matches('^spark[.][-A-Za-z0-9._/]+$'))"
              connect:
                default: {}
                description: "Spark Connect, for DataFrame clients."
                properties:
                  allowFrom:
                    description: Who may reach it. Every pod of the namespace when absent.
                    items:
                      properties:
                        ipBlock:
                          properties:
                            cidr:
                              type: string
                              description: See kubectl explain networkpolicy.spec.ingress.from.ipBlock.cidr
                            except:
                              items:
                                type: string
                              type: array
                              description: See kubectl explain networkpolicy.spec.ingress.from.ipBlock.except
                          type: object
                          description: See kubectl explain networkpolicy.spec.ingress.from.ipBlock
                        namespaceSelector:
                          properties:
                            matchExpressions:
                              items:
                                properties:
                                  key:
                                    type: string
                                    description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions.key
                                  operator:
                                    type: string
                                    description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions.operator
                                  values:
                                    items:
                                      type: string
                                    type: array
                                    description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions.values
                                type: object
                              type: array
                              description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchExpressions
                            matchLabels:
                              additionalProperties:
                                type: string
                              type: object
                              description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector.matchLabels
                          type: object
                          description: See kubectl explain networkpolicy.spec.ingress.from.namespaceSelector
                        podSelector:
                          properties:
                            matchExpressions:
                              items:
                                properties:
                                  key:
                                    type: string
                                    description: See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions.key
                                  operator:
                                    type: string
                                    description: See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions.operator
                                  values:
                                    items:
                                      type: string
                                    type: array
                                    description: See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions.values
                                type: object
                              type: array
                              description: See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchExpressions
                            matchLabels:
                              additionalProperties:
                                type: string
                              type: object
                              description: See kubectl explain networkpolicy.spec.ingress.from.podSelector.matchLabels
                          type: object
                          description: See kubectl explain networkpolicy.spec.ingress.from.podSelector
                      type: object
                    type: array
                  enabled:
                    description: "Whether the Service NAME-connect serves Spark Connect, with the token and the certificate authority in the Secret of that name. Its clients run their own code, outside the router's rules."
                    type: boolean
                type: object
              driver:
                default: {}
                description: "The driver, which plans queries and serves their results."
                properties:
                  jvmOptions:
                    description: "JVM options of the driver, after those of spec.jvmOptions."
                    items:
                      type: string
                      pattern: "^-[^\\r\\n]+$"
                      maxLength: 4096
                    maxItems: 128
                    type: array
                    x-kubernetes-validations:
                    - message: "Spark refuses -Xmx: the heap follows from resources.limits.memory"
                      rule: "self.all(o, !o.contains('-Xmx'))"
                  placement:
                    description: Where the driver runs.
                    properties:
                      affinity:
                        description: Nodes and pods to be near or far from.
                        properties:
                          nodeAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    preference:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference
                                    weight:
                                      type: integer
                                      description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution
                              requiredDuringSchedulingIgnoredDuringExecution:
                                properties:
                                  nodeSelectorTerms:
                                    items:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields
                                      type: object
                                    type: array
                                    description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms
                                type: object
                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution
                            type: object
                            description: See kubectl explain pod.spec.affinity.nodeAffinity
                          podAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.key
                                                  operator:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.operator
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.values
                                                type: object
                                              type: array
                                              description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                              description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchLabels
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.matchLabelKeys
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.mismatchLabelKeys
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.key
                                                  operator:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.operator
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.values
                                                type: object
                                              type: array
                                              description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                              description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchLabels
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector
                                        namespaces:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaces
                                        topologyKey:
                                          type: string
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.topologyKey
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm
                                    weight:
                                      type: integer
                                      description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                                description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchLabels
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.matchLabelKeys
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.mismatchLabelKeys
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchLabels
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaces
                                    topologyKey:
                                      type: string
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.topologyKey
                                  type: object
                                type: array
                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution
                            type: object
                            description: See kubectl explain pod.spec.affinity.podAffinity
                          podAntiAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.key
                                                  operator:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.operator
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.values
                                                type: object
                                              type: array
                                              description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                              description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchLabels
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.matchLabelKeys
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.mismatchLabelKeys
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.key
                                                  operator:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.operator
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.values
                                                type: object
                                              type: array
                                              description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                              description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchLabels
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector
                                        namespaces:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaces
                                        topologyKey:
                                          type: string
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.topologyKey
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm
                                    weight:
                                      type: integer
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchLabels
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.matchLabelKeys
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.mismatchLabelKeys
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchLabels
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaces
                                    topologyKey:
                                      type: string
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.topologyKey
                                  type: object
                                type: array
                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution
                            type: object
                            description: See kubectl explain pod.spec.affinity.podAntiAffinity
                        type: object
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: Labels that a node must have.
                        type: object
                      priorityClassName:
                        description: The pods' PriorityClass.
                        type: string
                      tolerations:
                        description: Taints that the pods tolerate.
                        items:
                          properties:
                            effect:
                              type: string
                              description: See kubectl explain pod.spec.tolerations.effect
                            key:
                              type: string
                              description: See kubectl explain pod.spec.tolerations.key
                            operator:
                              type: string
                              description: See kubectl explain pod.spec.tolerations.operator
                            tolerationSeconds:
                              type: integer
                              description: See kubectl explain pod.spec.tolerations.tolerationSeconds
                              minimum: -2147483648
                              maximum: 2147483647
                            value:
                              type: string
                              description: See kubectl explain pod.spec.tolerations.value
                          type: object
                        type: array
                      topologySpreadConstraints:
                        description: How the pods spread over nodes or zones.
                        items:
                          properties:
                            labelSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                        description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.key
                                      operator:
                                        type: string
                                        description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.operator
                                      values:
                                        items:
                                          type: string
                                        type: array
                                        description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.values
                                    type: object
                                  type: array
                                  description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  type: object
                                  description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchLabels
                              type: object
                              description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector
                            matchLabelKeys:
                              items:
                                type: string
                              type: array
                              description: See kubectl explain pod.spec.topologySpreadConstraints.matchLabelKeys
                            maxSkew:
                              type: integer
                              description: See kubectl explain pod.spec.topologySpreadConstraints.maxSkew
                              minimum: -2147483648
                              maximum: 2147483647
                            minDomains:
                              type: integer
                              description: See kubectl explain pod.spec.topologySpreadConstraints.minDomains
                              minimum: -2147483648
                              maximum: 2147483647
                            nodeAffinityPolicy:
                              type: string
                              description: See kubectl explain pod.spec.topologySpreadConstraints.nodeAffinityPolicy
                            nodeTaintsPolicy:
                              type: string
                              description: See kubectl explain pod.spec.topologySpreadConstraints.nodeTaintsPolicy
                            topologyKey:
                              type: string
                              description: See kubectl explain pod.spec.topologySpreadConstraints.topologyKey
                            whenUnsatisfiable:
                              type: string
                              description: See kubectl explain pod.spec.topologySpreadConstraints.whenUnsatisfiable
                          type: object
                        type: array
                    type: object
                  podTemplate:
                    description: "A pod template (metadata and spec) laid over the generated one. Maps merge; containers, volumes, environment variables, mounts and ports merge by their key; other lists are replaced. The container is named spark."
                    x-kubernetes-preserve-unknown-fields: true
                    type: object
                  resources:
                    description: "CPU and memory. The heap follows from limits.memory, which is requests.memory when absent, or else 4Gi."
                    properties:
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$"
                          maxLength: 32
                        description: "The most that the container may use, by resource name."
                        type: object
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$"
                          maxLength: 32
                        description: "What the scheduler sets aside, by resource name."
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: requests.memory must not exceed limits.memory
                      rule: "!has(self.requests) || !has(self.limits) || !('memory' in self.requests) || !('memory' in self.limits) || !quantity(string(self.requests['memory'])).isGreaterThan(quantity(string(self.limits['memory'])))"
                    - message: requests.cpu must not exceed limits.cpu
                      rule: "!has(self.requests) || !has(self.limits) || !('cpu' in self.requests) || !('cpu' in self.limits) || !quantity(string(self.requests['cpu'])).isGreaterThan(quantity(string(self.limits['cpu'])))"
                type: object
              encryptTraffic:
                description: "Whether traffic from routers to the driver uses TLS, with a generated certificate, and that among the pods Spark's own encryption."
                type: boolean
              env:
                description: Environment variables on every pod.
                items:
                  properties:
                    name:
                      type: string
                      description: See kubectl explain pod.spec.containers.env.name
                    value:
                      type: string
                      description: See kubectl explain pod.spec.containers.env.value
                    valueFrom:
                      properties:
                        configMapKeyRef:
                          properties:
                            key:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.configMapKeyRef.key
                            name:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.configMapKeyRef.name
                            optional:
                              type: boolean
                              description: See kubectl explain pod.spec.containers.env.valueFrom.configMapKeyRef.optional
                          type: object
                          description: See kubectl explain pod.spec.containers.env.valueFrom.configMapKeyRef
                        fieldRef:
                          properties:
                            apiVersion:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.fieldRef.apiVersion
                            fieldPath:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.fieldRef.fieldPath
                          type: object
                          description: See kubectl explain pod.spec.containers.env.valueFrom.fieldRef
                        fileKeyRef:
                          properties:
                            key:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.fileKeyRef.key
                            optional:
                              type: boolean
                              description: See kubectl explain pod.spec.containers.env.valueFrom.fileKeyRef.optional
                            path:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.fileKeyRef.path
                            volumeName:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.fileKeyRef.volumeName
                          type: object
                          description: See kubectl explain pod.spec.containers.env.valueFrom.fileKeyRef
                        resourceFieldRef:
                          properties:
                            containerName:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.resourceFieldRef.containerName
                            divisor:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                              description: See kubectl explain pod.spec.containers.env.valueFrom.resourceFieldRef.divisor
                              pattern: "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$"
                            resource:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.resourceFieldRef.resource
                          type: object
                          description: See kubectl explain pod.spec.containers.env.valueFrom.resourceFieldRef
                        secretKeyRef:
                          properties:
                            key:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.secretKeyRef.key
                            name:
                              type: string
                              description: See kubectl explain pod.spec.containers.env.valueFrom.secretKeyRef.name
                            optional:
                              type: boolean
                              description: See kubectl explain pod.spec.containers.env.valueFrom.secretKeyRef.optional
                          type: object
                          description: See kubectl explain pod.spec.containers.env.valueFrom.secretKeyRef
                      type: object
                      description: See kubectl explain pod.spec.containers.env.valueFrom
                  type: object
                type: array
              executors:
                default: {}
                description: "The executors, which Spark adds and removes by its load."
                properties:
                  cores:
                    description: "How many tasks an executor runs at once. Its CPU limit when absent, or else its request, rounded up; 1 with neither."
                    maximum: 256.0
                    minimum: 1.0
                    type: integer
                  jvmOptions:
                    description: "JVM options of the executors, after those of spec.jvmOptions."
                    items:
                      type: string
                      pattern: "^-[^\\r\\n]+$"
                      maxLength: 4096
                    maxItems: 128
                    type: array
                    x-kubernetes-validations:
                    - message: "Spark refuses -Xmx: the heap follows from resources.limits.memory"
                      rule: "self.all(o, !o.contains('-Xmx'))"
                  max:
                    description: "The most executors. min when absent, or 1 if that is 0."
                    maximum: 1000.0
                    minimum: 1.0
                    type: integer
                  min:
                    default: 1
                    description: "The fewest executors. With 0, a query waits for the first one to start."
                    maximum: 1000.0
                    minimum: 0.0
                    type: integer
                  placement:
                    description: Where the executors run.
                    properties:
                      affinity:
                        description: Nodes and pods to be near or far from.
                        properties:
                          nodeAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    preference:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchExpressions
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference.matchFields
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference
                                    weight:
                                      type: integer
                                      description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                                description: See kubectl explain pod.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution
                              requiredDuringSchedulingIgnoredDuringExecution:
                                properties:
                                  nodeSelectorTerms:
                                    items:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchExpressions
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.matchFields
                                      type: object
                                    type: array
                                    description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms
                                type: object
                                description: See kubectl explain pod.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution
                            type: object
                            description: See kubectl explain pod.spec.affinity.nodeAffinity
                          podAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.key
                                                  operator:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.operator
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.values
                                                type: object
                                              type: array
                                              description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                              description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchLabels
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.matchLabelKeys
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.mismatchLabelKeys
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.key
                                                  operator:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.operator
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                    description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.values
                                                type: object
                                              type: array
                                              description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                              description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchLabels
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector
                                        namespaces:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaces
                                        topologyKey:
                                          type: string
                                          description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.topologyKey
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm
                                    weight:
                                      type: integer
                                      description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                                description: See kubectl explain pod.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchLabels
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.matchLabelKeys
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.mismatchLabelKeys
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchLabels
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaces
                                    topologyKey:
                                      type: string
                                      description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.topologyKey
                                  type: object
                                type: array
                                description: See kubectl explain pod.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution
                            type: object
                            description: See kubectl explain pod.spec.affinity.podAffinity
                          podAntiAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.key
                                                  operator:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.operator
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions.values
                                                type: object
                                              type: array
                                              description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchExpressions
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                              description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchLabels
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.matchLabelKeys
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.mismatchLabelKeys
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.key
                                                  operator:
                                                    type: string
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.operator
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                    description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions.values
                                                type: object
                                              type: array
                                              description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchExpressions
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                              description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector.matchLabels
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaceSelector
                                        namespaces:
                                          items:
                                            type: string
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.namespaces
                                        topologyKey:
                                          type: string
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.topologyKey
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm
                                    weight:
                                      type: integer
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.weight
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchExpressions
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchLabels
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.matchLabelKeys
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.mismatchLabelKeys
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.key
                                              operator:
                                                type: string
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.operator
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions.values
                                            type: object
                                          type: array
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchExpressions
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                          description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector.matchLabels
                                      type: object
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaceSelector
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.namespaces
                                    topologyKey:
                                      type: string
                                      description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.topologyKey
                                  type: object
                                type: array
                                description: See kubectl explain pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution
                            type: object
                            description: See kubectl explain pod.spec.affinity.podAntiAffinity
                        type: object
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: Labels that a node must have.
                        type: object
                      priorityClassName:
                        description: The pods' PriorityClass.
                        type: string
                      tolerations:
                        description: Taints that the pods tolerate.
                        items:
                          properties:
                            effect:
                              type: string
                              description: See kubectl explain pod.spec.tolerations.effect
                            key:
                              type: string
                              description: See kubectl explain pod.spec.tolerations.key
                            operator:
                              type: string
                              description: See kubectl explain pod.spec.tolerations.operator
                            tolerationSeconds:
                              type: integer
                              description: See kubectl explain pod.spec.tolerations.tolerationSeconds
                              minimum: -2147483648
                              maximum: 2147483647
                            value:
                              type: string
                              description: See kubectl explain pod.spec.tolerations.value
                          type: object
                        type: array
                      topologySpreadConstraints:
                        description: How the pods spread over nodes or zones.
                        items:
                          properties:
                            labelSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                        description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.key
                                      operator:
                                        type: string
                                        description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.operator
                                      values:
                                        items:
                                          type: string
                                        type: array
                                        description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions.values
                                    type: object
                                  type: array
                                  description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchExpressions
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  type: object
                                  description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector.matchLabels
                              type: object
                              description: See kubectl explain pod.spec.topologySpreadConstraints.labelSelector
                            matchLabelKeys:
                              items:
                                type: string
                              type: array
                              description: See kubectl explain pod.spec.topologySpreadConstraints.matchLabelKeys
                            maxSkew:
                              type: integer
                              description: See kubectl explain pod.spec.topologySpreadConstraints.maxSkew
                              minimum: -2147483648
                              maximum: 2147483647
                            minDomains:
                              type: integer
                              description: See kubectl explain pod.spec.topologySpreadConstraints.minDomains
                              minimum: -2147483648
                              maximum: 2147483647
                            nodeAffinityPolicy:
                              type: string
                              description: See kubectl explain pod.spec.topologySpreadConstraints.nodeAffinityPolicy
                            nodeTaintsPolicy:
                              type: string
                              description: See kubectl explain pod.spec.topologySpreadConstraints.nodeTaintsPolicy
                            topologyKey:
                              type: string
                              description: See kubectl explain pod.spec.topologySpreadConstraints.topologyKey
                            whenUnsatisfiable:
                              type: string
                              description: See kubectl explain pod.spec.topologySpreadConstraints.whenUnsatisfiable
                          type: object
                        type: array
                    type: object
                  podTemplate:
                    description: "A pod template (metadata and spec) laid over the generated one. Maps merge; containers, volumes, environment variables, mounts and ports merge by their key; other lists are replaced. The container is named spark."
                    x-kubernetes-preserve-unknown-fields: true
                    type: object
                  resources:
                    description: "CPU and memory of each. The heap follows from limits.memory, which is requests.memory when absent, or else 4Gi. Spark requests all of it."
                    properties:
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$"
                          maxLength: 32
                        description: "The most that the container may use, by resource name."
                        type: object
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$"
                          maxLength: 32
                        description: "What the scheduler sets aside, by resource name."
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: requests.memory must not exceed limits.memory
                      rule: "!has(self.requests) || !has(self.limits) || !('memory' in self.requests) || !('memory' in self.limits) || !quantity(string(self.requests['memory'])).isGreaterThan(quantity(string(self.limits['memory'])))"
                    - message: requests.cpu must not exceed limits.cpu
                      rule: "!has(self.requests) || !has(self.limits) || !('cpu' in self.requests) || !('cpu' in self.limits) || !quantity(string(self.requests['cpu'])).isGreaterThan(quantity(string(self.limits['cpu'])))"
                type: object
                x-kubernetes-validations:
                - message: min can't be more than max
                  rule: '!has(self.min) || !has(self.max) || self.min <= self.max'
              files:
                additionalProperties:
                  type: string
                description: "Further files in Spark's configuration folder on every pod, by name, such as hdfs-site.xml."
                maxProperties: 32
                type: object
                x-kubernetes-validations:
                - message: "a file's name has only letters, digits, dots, hyphens and underscores"
                  rule: "self.all(k, k.matches('^[A-Za-z0-9][-A-Za-z0-9._]*$'))"
                - message: "these files are the operator's to write: 'spark-defaults.conf', 'spark-env.sh', 'log4j2.properties', 'executor-pod.json'"
                  rule: "['spark-defaults.conf', 'spark-env.sh', 'log4j2.properties', 'executor-pod.json'].all(k, !(k in self))"
              group:
                description: "The group that the cluster serves, which router rules name. The cluster's name when absent. A group has one kind of engine."
                maxLength: 63
                pattern: "^[a-z]([-a-z0-9]*[a-z0-9])?$"
                type: string
              image:
                description: "An image of that release, laid out as apache/spark is. That image, tagged with the version, when absent."
                pattern: "^[A-Za-z0-9\\[][-A-Za-z0-9._:/@\\[\\]]*$"
                type: string
              imagePullSecrets:
                description: Secrets with which to pull the images.
                items:
                  properties:
                    name:
                      type: string
                      description: See kubectl explain pod.spec.imagePullSecrets.name
                  type: object
                type: array
              jvmOptions:
                description: "JVM options of the driver and the executors, one to an item. They come after the generated ones, and so win."
                items:
                  type: string
                  pattern: "^-[^\\r\\n]+$"
                  maxLength: 4096
                maxItems: 128
                type: array
                x-kubernetes-validations:
                - message: "Spark refuses -Xmx: the heap follows from resources.limits.memory"
                  rule: "self.all(o, !o.contains('-Xmx'))"
              logLevels:
                additionalProperties:
                  type: string
                  pattern: ^(DEBUG|INFO|WARN|ERROR|OFF)$
                  maxLength: 5
                description: "Log levels by logger name: DEBUG, INFO, WARN, ERROR or OFF. DEBUG can print secrets."
                maxProperties: 256
                type: object
                x-kubernetes-validations:
                - message: "a logger's name has only letters, digits, dots and underscores"
                  rule: "self.all(k, k.matches('^[A-Za-z0-9_][A-Za-z0-9_.]*$'))"
              offload:
                description: Runs reads on Trino wherever it gives Spark's answer. Off when absent.
                properties:
                  group:
                    description: The group of TrinoClusters that runs them. It is refused while its access rules filter rows or mask columns.
                    maxLength: 63
                    pattern: "^[a-z]([-a-z0-9]*[a-z0-9])?$"
                    type: string
                required:
                - group
                type: object
              pushdown:
                description: "The PushdownCluster of this namespace to which scans, filters and aggregates may go. None when absent."
                maxLength: 40
                pattern: "^[a-z]([-a-z0-9]*[a-z0-9])?$"
                type: string
              resourceGroups:
                description: "Fair-scheduler pools with limits. A query joins the first that matches, and is rejected if none does. One pool for all when absent."
                items:
                  properties:
                    maxQueued:
                      default: 1000
                      description: How many queries may wait before more are rejected.
                      maximum: 10000.0
                      minimum: 0.0
                      type: integer
                    maxRunning:
                      default: 16
                      description: How many queries may run at once.
                      maximum: 1000.0
                      minimum: 1.0
                      type: integer
                    minCores:
                      default: 0
                      description: How many cores it gets before the rest is shared out.
                      minimum: 0.0
                      type: integer
                      maximum: 2147483647
                    name:
                      description: "The group's name, which is also its pool's."
                      maxLength: 63
                      pattern: "^[a-z]([-a-z0-9]*[a-z0-9])?$"
                      type: string
                    sources:
                      description: "Sources, as clients state them."
                      items:
                        type: string
                      minItems: 1
                      type: array
                    userGroups:
                      description: "Groups of the user, as a router that authenticates knows them."
                      items:
                        type: string
                      minItems: 1
                      type: array
                    users:
                      description: "User names. * is a wildcard, here and in the next two lists."
                      items:
                        type: string
                      minItems: 1
                      type: array
                    weight:
                      default: 1
                      description: "Its share of the executors' cores, against the other busy groups' weights."
                      maximum: 1000.0
                      minimum: 1.0
                      type: integer
                  required:
                  - name
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-validations:
                - message: the groups' names must be unique
                  rule: "self.all(a, self.exists_one(b, a.name == b.name))"
              rollout:
                default: {}
                description: How changes that need new pods are carried out.
                properties:
                  drainDeadlineSeconds:
                    description: "After how long a drain is cut short, which fails the queries that it waits for. Never when absent."
                    minimum: 0.0
                    type: integer
                    maximum: 2147483647
                  strategy:
                    default: SideBySide
                    description: "How a generation is replaced. SideBySide starts the new one first. Recreate needs no room for two: the old one drains and goes first, and routers hold new queries meanwhile."
                    enum:
                    - Recreate
                    - SideBySide
                    type: string
                type: object
              serviceAccountName:
                description: "The pods' service account, which is given the right to manage the namespace's pods. One for each generation when absent. Only the driver gets its token."
                maxLength: 253
                pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                type: string
              sql:
                default: {}
                description: What SQL may do beyond tables and queries.
                properties:
                  allowCode:
                    description: "Whether SQL may load classes and run scripts. Whoever can do that can read every secret of the cluster, and create pods in its namespace."
                    type: boolean
                  localFolders:
                    description: "Folders of the pods' own file system that SQL may read and write, such as a shared volume. None when absent."
                    items:
                      type: string
                      pattern: "^/[^\\r\\n]+$"
                      maxLength: 1024
                    maxItems: 64
                    type: array
                  settableProperties:
                    description: "Properties that SET may change, beyond those known to be harmless. A * at the end stands for any text."
                    items:
                      type: string
                      pattern: "^[-A-Za-z0-9._]+\\*?$"
                      maxLength: 256
                    maxItems: 128
                    type: array
                type: object
              suspendAfterIdleSeconds:
                description: After how long without a query the cluster's pods are removed. A query that a router gets for its group brings them back. Never when absent.
                minimum: 10.0
                type: integer
                maximum: 2147483647
              version:
                description: "The Spark release, of the 4.1 line. 4.1.2 is tested."
                maxLength: 16
                type: string
                x-kubernetes-validations:
                - message: "Spark 4.1 is needed, such as \"4.1.2\""
                  rule: "self.matches('^4[.]1[.][0-9]+$')"
              volumeMounts:
                description: Where Spark sees those volumes.
                items:
                  properties:
                    bindMountOptions:
                      items:
                        type: string
                      type: array
                      description: See kubectl explain pod.spec.containers.volumeMounts.bindMountOptions
                    mountPath:
                      type: string
                      description: See kubectl explain pod.spec.containers.volumeMounts.mountPath
                    mountPropagation:
                      type: string
                      description: See kubectl explain pod.spec.containers.volumeMounts.mountPropagation
                    name:
                      type: string
                      description: See kubectl explain pod.spec.containers.volumeMounts.name
                    readOnly:
                      type: boolean
                      description: See kubectl explain pod.spec.containers.volumeMounts.readOnly
                    recursiveReadOnly:
                      type: string
                      description: See kubectl explain pod.spec.containers.volumeMounts.recursiveReadOnly
                    subPath:
                      type: string
                      description: See kubectl explain pod.spec.containers.volumeMounts.subPath
                    subPathExpr:
                      type: string
                      description: See kubectl explain pod.spec.containers.volumeMounts.subPathExpr
                  type: object
                maxItems: 128
                type: array
              volumes:
                description: Further volumes of every pod.
                items:
                  properties:
                    awsElasticBlockStore:
                      properties:
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.awsElasticBlockStore.fsType
                        partition:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.awsElasticBlockStore.partition
                          minimum: -2147483648
                          maximum: 2147483647
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.awsElasticBlockStore.readOnly
                        volumeID:
                          type: string
                          description: See kubectl explain pod.spec.volumes.awsElasticBlockStore.volumeID
                      type: object
                      description: See kubectl explain pod.spec.volumes.awsElasticBlockStore
                    azureDisk:
                      properties:
                        cachingMode:
                          type: string
                          description: See kubectl explain pod.spec.volumes.azureDisk.cachingMode
                        diskName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.azureDisk.diskName
                        diskURI:
                          type: string
                          description: See kubectl explain pod.spec.volumes.azureDisk.diskURI
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.azureDisk.fsType
                        kind:
                          type: string
                          description: See kubectl explain pod.spec.volumes.azureDisk.kind
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.azureDisk.readOnly
                      type: object
                      description: See kubectl explain pod.spec.volumes.azureDisk
                    azureFile:
                      properties:
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.azureFile.readOnly
                        secretName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.azureFile.secretName
                        shareName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.azureFile.shareName
                      type: object
                      description: See kubectl explain pod.spec.volumes.azureFile
                    cephfs:
                      properties:
                        monitors:
                          items:
                            type: string
                          type: array
                          description: See kubectl explain pod.spec.volumes.cephfs.monitors
                        path:
                          type: string
                          description: See kubectl explain pod.spec.volumes.cephfs.path
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.cephfs.readOnly
                        secretFile:
                          type: string
                          description: See kubectl explain pod.spec.volumes.cephfs.secretFile
                        secretRef:
                          properties:
                            name:
                              type: string
                              description: See kubectl explain pod.spec.volumes.cephfs.secretRef.name
                          type: object
                          description: See kubectl explain pod.spec.volumes.cephfs.secretRef
                        user:
                          type: string
                          description: See kubectl explain pod.spec.volumes.cephfs.user
                      type: object
                      description: See kubectl explain pod.spec.volumes.cephfs
                    cinder:
                      properties:
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.cinder.fsType
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.cinder.readOnly
                        secretRef:
                          properties:
                            name:
                              type: string
                              description: See kubectl explain pod.spec.volumes.cinder.secretRef.name
                          type: object
                          description: See kubectl explain pod.spec.volumes.cinder.secretRef
                        volumeID:
                          type: string
                          description: See kubectl explain pod.spec.volumes.cinder.volumeID
                      type: object
                      description: See kubectl explain pod.spec.volumes.cinder
                    configMap:
                      properties:
                        defaultMode:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.configMap.defaultMode
                          minimum: -2147483648
                          maximum: 2147483647
                        defaultUser:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.configMap.defaultUser
                          minimum: -2147483648
                          maximum: 2147483647
                        items:
                          items:
                            properties:
                              key:
                                type: string
                                description: See kubectl explain pod.spec.volumes.configMap.items.key
                              mode:
                                type: integer
                                description: See kubectl explain pod.spec.volumes.configMap.items.mode
                                minimum: -2147483648
                                maximum: 2147483647
                              path:
                                type: string
                                description: See kubectl explain pod.spec.volumes.configMap.items.path
                              user:
                                type: integer
                                description: See kubectl explain pod.spec.volumes.configMap.items.user
                                minimum: -2147483648
                                maximum: 2147483647
                            type: object
                          type: array
                          description: See kubectl explain pod.spec.volumes.configMap.items
                        name:
                          type: string
                          description: See kubectl explain pod.spec.volumes.configMap.name
                        optional:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.configMap.optional
                      type: object
                      description: See kubectl explain pod.spec.volumes.configMap
                    csi:
                      properties:
                        driver:
                          type: string
                          description: See kubectl explain pod.spec.volumes.csi.driver
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.csi.fsType
                        nodePublishSecretRef:
                          properties:
                            name:
                              type: string
                              description: See kubectl explain pod.spec.volumes.csi.nodePublishSecretRef.name
                          type: object
                          description: See kubectl explain pod.spec.volumes.csi.nodePublishSecretRef
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.csi.readOnly
                        volumeAttributes:
                          additionalProperties:
                            type: string
                          type: object
                          description: See kubectl explain pod.spec.volumes.csi.volumeAttributes
                      type: object
                      description: See kubectl explain pod.spec.volumes.csi
                    downwardAPI:
                      properties:
                        defaultMode:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.downwardAPI.defaultMode
                          minimum: -2147483648
                          maximum: 2147483647
                        defaultUser:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.downwardAPI.defaultUser
                          minimum: -2147483648
                          maximum: 2147483647
                        items:
                          items:
                            properties:
                              fieldRef:
                                properties:
                                  apiVersion:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.downwardAPI.items.fieldRef.apiVersion
                                  fieldPath:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.downwardAPI.items.fieldRef.fieldPath
                                type: object
                                description: See kubectl explain pod.spec.volumes.downwardAPI.items.fieldRef
                              mode:
                                type: integer
                                description: See kubectl explain pod.spec.volumes.downwardAPI.items.mode
                                minimum: -2147483648
                                maximum: 2147483647
                              path:
                                type: string
                                description: See kubectl explain pod.spec.volumes.downwardAPI.items.path
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.downwardAPI.items.resourceFieldRef.containerName
                                  divisor:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    description: See kubectl explain pod.spec.volumes.downwardAPI.items.resourceFieldRef.divisor
                                    pattern: "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$"
                                  resource:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.downwardAPI.items.resourceFieldRef.resource
                                type: object
                                description: See kubectl explain pod.spec.volumes.downwardAPI.items.resourceFieldRef
                              user:
                                type: integer
                                description: See kubectl explain pod.spec.volumes.downwardAPI.items.user
                                minimum: -2147483648
                                maximum: 2147483647
                            type: object
                          type: array
                          description: See kubectl explain pod.spec.volumes.downwardAPI.items
                      type: object
                      description: See kubectl explain pod.spec.volumes.downwardAPI
                    emptyDir:
                      properties:
                        medium:
                          type: string
                          description: See kubectl explain pod.spec.volumes.emptyDir.medium
                        mode:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.emptyDir.mode
                          minimum: -2147483648
                          maximum: 2147483647
                        sizeLimit:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          description: See kubectl explain pod.spec.volumes.emptyDir.sizeLimit
                          pattern: "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$"
                      type: object
                      description: See kubectl explain pod.spec.volumes.emptyDir
                    ephemeral:
                      properties:
                        volumeClaimTemplate:
                          properties:
                            metadata:
                              properties:
                                annotations:
                                  additionalProperties:
                                    type: string
                                  type: object
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.annotations
                                creationTimestamp:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.creationTimestamp
                                deletionGracePeriodSeconds:
                                  type: integer
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.deletionGracePeriodSeconds
                                  minimum: -2147483648
                                  maximum: 2147483647
                                deletionTimestamp:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.deletionTimestamp
                                finalizers:
                                  items:
                                    type: string
                                  type: array
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.finalizers
                                generateName:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.generateName
                                generation:
                                  type: integer
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.generation
                                  minimum: -2147483648
                                  maximum: 2147483647
                                labels:
                                  additionalProperties:
                                    type: string
                                  type: object
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.labels
                                managedFields:
                                  items:
                                    properties:
                                      apiVersion:
                                        type: string
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.apiVersion
                                      fieldsType:
                                        type: string
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.fieldsType
                                      fieldsV1:
                                        type: object
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.fieldsV1
                                      manager:
                                        type: string
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.manager
                                      operation:
                                        type: string
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.operation
                                      subresource:
                                        type: string
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.subresource
                                      time:
                                        type: string
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields.time
                                    type: object
                                  type: array
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.managedFields
                                name:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.name
                                namespace:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.namespace
                                ownerReferences:
                                  items:
                                    properties:
                                      apiVersion:
                                        type: string
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.apiVersion
                                      blockOwnerDeletion:
                                        type: boolean
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.blockOwnerDeletion
                                      controller:
                                        type: boolean
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.controller
                                      kind:
                                        type: string
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.kind
                                      name:
                                        type: string
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.name
                                      uid:
                                        type: string
                                        description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences.uid
                                    type: object
                                  type: array
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.ownerReferences
                                resourceVersion:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.resourceVersion
                                selfLink:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.selfLink
                                uid:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata.uid
                              type: object
                              description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.metadata
                            spec:
                              properties:
                                accessModes:
                                  items:
                                    type: string
                                  type: array
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.accessModes
                                dataSource:
                                  properties:
                                    apiGroup:
                                      type: string
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSource.apiGroup
                                    kind:
                                      type: string
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSource.kind
                                    name:
                                      type: string
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSource.name
                                  type: object
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSource
                                dataSourceRef:
                                  properties:
                                    apiGroup:
                                      type: string
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSourceRef.apiGroup
                                    kind:
                                      type: string
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSourceRef.kind
                                    name:
                                      type: string
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSourceRef.name
                                    namespace:
                                      type: string
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSourceRef.namespace
                                  type: object
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.dataSourceRef
                                resources:
                                  properties:
                                    limits:
                                      additionalProperties:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        x-kubernetes-int-or-string: true
                                        pattern: "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$"
                                      type: object
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.resources.limits
                                    requests:
                                      additionalProperties:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        x-kubernetes-int-or-string: true
                                        pattern: "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$"
                                      type: object
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.resources.requests
                                  type: object
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.resources
                                selector:
                                  properties:
                                    matchExpressions:
                                      items:
                                        properties:
                                          key:
                                            type: string
                                            description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector.matchExpressions.key
                                          operator:
                                            type: string
                                            description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector.matchExpressions.operator
                                          values:
                                            items:
                                              type: string
                                            type: array
                                            description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector.matchExpressions.values
                                        type: object
                                      type: array
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector.matchExpressions
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                      description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector.matchLabels
                                  type: object
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.selector
                                storageClassName:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.storageClassName
                                volumeAttributesClassName:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.volumeAttributesClassName
                                volumeMode:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.volumeMode
                                volumeName:
                                  type: string
                                  description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec.volumeName
                              type: object
                              description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate.spec
                          type: object
                          description: See kubectl explain pod.spec.volumes.ephemeral.volumeClaimTemplate
                      type: object
                      description: See kubectl explain pod.spec.volumes.ephemeral
                    fc:
                      properties:
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.fc.fsType
                        lun:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.fc.lun
                          minimum: -2147483648
                          maximum: 2147483647
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.fc.readOnly
                        targetWWNs:
                          items:
                            type: string
                          type: array
                          description: See kubectl explain pod.spec.volumes.fc.targetWWNs
                        wwids:
                          items:
                            type: string
                          type: array
                          description: See kubectl explain pod.spec.volumes.fc.wwids
                      type: object
                      description: See kubectl explain pod.spec.volumes.fc
                    flexVolume:
                      properties:
                        driver:
                          type: string
                          description: See kubectl explain pod.spec.volumes.flexVolume.driver
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.flexVolume.fsType
                        options:
                          additionalProperties:
                            type: string
                          type: object
                          description: See kubectl explain pod.spec.volumes.flexVolume.options
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.flexVolume.readOnly
                        secretRef:
                          properties:
                            name:
                              type: string
                              description: See kubectl explain pod.spec.volumes.flexVolume.secretRef.name
                          type: object
                          description: See kubectl explain pod.spec.volumes.flexVolume.secretRef
                      type: object
                      description: See kubectl explain pod.spec.volumes.flexVolume
                    flocker:
                      properties:
                        datasetName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.flocker.datasetName
                        datasetUUID:
                          type: string
                          description: See kubectl explain pod.spec.volumes.flocker.datasetUUID
                      type: object
                      description: See kubectl explain pod.spec.volumes.flocker
                    gcePersistentDisk:
                      properties:
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.gcePersistentDisk.fsType
                        partition:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.gcePersistentDisk.partition
                          minimum: -2147483648
                          maximum: 2147483647
                        pdName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.gcePersistentDisk.pdName
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.gcePersistentDisk.readOnly
                      type: object
                      description: See kubectl explain pod.spec.volumes.gcePersistentDisk
                    gitRepo:
                      properties:
                        directory:
                          type: string
                          description: See kubectl explain pod.spec.volumes.gitRepo.directory
                        repository:
                          type: string
                          description: See kubectl explain pod.spec.volumes.gitRepo.repository
                        revision:
                          type: string
                          description: See kubectl explain pod.spec.volumes.gitRepo.revision
                      type: object
                      description: See kubectl explain pod.spec.volumes.gitRepo
                    glusterfs:
                      properties:
                        endpoints:
                          type: string
                          description: See kubectl explain pod.spec.volumes.glusterfs.endpoints
                        path:
                          type: string
                          description: See kubectl explain pod.spec.volumes.glusterfs.path
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.glusterfs.readOnly
                      type: object
                      description: See kubectl explain pod.spec.volumes.glusterfs
                    hostPath:
                      properties:
                        path:
                          type: string
                          description: See kubectl explain pod.spec.volumes.hostPath.path
                        type:
                          type: string
                          description: See kubectl explain pod.spec.volumes.hostPath.type
                      type: object
                      description: See kubectl explain pod.spec.volumes.hostPath
                    image:
                      properties:
                        pullPolicy:
                          type: string
                          description: See kubectl explain pod.spec.volumes.image.pullPolicy
                        reference:
                          type: string
                          description: See kubectl explain pod.spec.volumes.image.reference
                      type: object
                      description: See kubectl explain pod.spec.volumes.image
                    iscsi:
                      properties:
                        chapAuthDiscovery:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.iscsi.chapAuthDiscovery
                        chapAuthSession:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.iscsi.chapAuthSession
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.iscsi.fsType
                        initiatorName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.iscsi.initiatorName
                        iqn:
                          type: string
                          description: See kubectl explain pod.spec.volumes.iscsi.iqn
                        iscsiInterface:
                          type: string
                          description: See kubectl explain pod.spec.volumes.iscsi.iscsiInterface
                        lun:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.iscsi.lun
                          minimum: -2147483648
                          maximum: 2147483647
                        portals:
                          items:
                            type: string
                          type: array
                          description: See kubectl explain pod.spec.volumes.iscsi.portals
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.iscsi.readOnly
                        secretRef:
                          properties:
                            name:
                              type: string
                              description: See kubectl explain pod.spec.volumes.iscsi.secretRef.name
                          type: object
                          description: See kubectl explain pod.spec.volumes.iscsi.secretRef
                        targetPortal:
                          type: string
                          description: See kubectl explain pod.spec.volumes.iscsi.targetPortal
                      type: object
                      description: See kubectl explain pod.spec.volumes.iscsi
                    name:
                      type: string
                      description: See kubectl explain pod.spec.volumes.name
                    nfs:
                      properties:
                        path:
                          type: string
                          description: See kubectl explain pod.spec.volumes.nfs.path
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.nfs.readOnly
                        server:
                          type: string
                          description: See kubectl explain pod.spec.volumes.nfs.server
                      type: object
                      description: See kubectl explain pod.spec.volumes.nfs
                    persistentVolumeClaim:
                      properties:
                        claimName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.persistentVolumeClaim.claimName
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.persistentVolumeClaim.readOnly
                      type: object
                      description: See kubectl explain pod.spec.volumes.persistentVolumeClaim
                    photonPersistentDisk:
                      properties:
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.photonPersistentDisk.fsType
                        pdID:
                          type: string
                          description: See kubectl explain pod.spec.volumes.photonPersistentDisk.pdID
                      type: object
                      description: See kubectl explain pod.spec.volumes.photonPersistentDisk
                    portworxVolume:
                      properties:
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.portworxVolume.fsType
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.portworxVolume.readOnly
                        volumeID:
                          type: string
                          description: See kubectl explain pod.spec.volumes.portworxVolume.volumeID
                      type: object
                      description: See kubectl explain pod.spec.volumes.portworxVolume
                    projected:
                      properties:
                        defaultMode:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.projected.defaultMode
                          minimum: -2147483648
                          maximum: 2147483647
                        defaultUser:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.projected.defaultUser
                          minimum: -2147483648
                          maximum: 2147483647
                        sources:
                          items:
                            properties:
                              clusterTrustBundle:
                                properties:
                                  labelSelector:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                              description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector.matchExpressions.key
                                            operator:
                                              type: string
                                              description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector.matchExpressions.operator
                                            values:
                                              items:
                                                type: string
                                              type: array
                                              description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector.matchExpressions.values
                                          type: object
                                        type: array
                                        description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector.matchExpressions
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                        description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector.matchLabels
                                    type: object
                                    description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.labelSelector
                                  name:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.name
                                  optional:
                                    type: boolean
                                    description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.optional
                                  path:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.path
                                  signerName:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.signerName
                                  user:
                                    type: integer
                                    description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle.user
                                    minimum: -2147483648
                                    maximum: 2147483647
                                type: object
                                description: See kubectl explain pod.spec.volumes.projected.sources.clusterTrustBundle
                              configMap:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        key:
                                          type: string
                                          description: See kubectl explain pod.spec.volumes.projected.sources.configMap.items.key
                                        mode:
                                          type: integer
                                          description: See kubectl explain pod.spec.volumes.projected.sources.configMap.items.mode
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        path:
                                          type: string
                                          description: See kubectl explain pod.spec.volumes.projected.sources.configMap.items.path
                                        user:
                                          type: integer
                                          description: See kubectl explain pod.spec.volumes.projected.sources.configMap.items.user
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                    type: array
                                    description: See kubectl explain pod.spec.volumes.projected.sources.configMap.items
                                  name:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.configMap.name
                                  optional:
                                    type: boolean
                                    description: See kubectl explain pod.spec.volumes.projected.sources.configMap.optional
                                type: object
                                description: See kubectl explain pod.spec.volumes.projected.sources.configMap
                              downwardAPI:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        fieldRef:
                                          properties:
                                            apiVersion:
                                              type: string
                                              description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.fieldRef.apiVersion
                                            fieldPath:
                                              type: string
                                              description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.fieldRef.fieldPath
                                          type: object
                                          description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.fieldRef
                                        mode:
                                          type: integer
                                          description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.mode
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        path:
                                          type: string
                                          description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.path
                                        resourceFieldRef:
                                          properties:
                                            containerName:
                                              type: string
                                              description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.resourceFieldRef.containerName
                                            divisor:
                                              anyOf:
                                              - type: integer
                                              - type: string
                                              x-kubernetes-int-or-string: true
                                              description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.resourceFieldRef.divisor
                                              pattern: "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+)([KMGTP]i|[mkMGTP]|[eE][0-9]{1,2})?$"
                                            resource:
                                              type: string
                                              description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.resourceFieldRef.resource
                                          type: object
                                          description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.resourceFieldRef
                                        user:
                                          type: integer
                                          description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items.user
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                    type: array
                                    description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI.items
                                type: object
                                description: See kubectl explain pod.spec.volumes.projected.sources.downwardAPI
                              podCertificate:
                                properties:
                                  certificateChainPath:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.podCertificate.certificateChainPath
                                  credentialBundlePath:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.podCertificate.credentialBundlePath
                                  keyPath:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.podCertificate.keyPath
                                  keyType:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.podCertificate.keyType
                                  maxExpirationSeconds:
                                    type: integer
                                    description: See kubectl explain pod.spec.volumes.projected.sources.podCertificate.maxExpirationSeconds
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  signerName:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.podCertificate.signerName
                                  user:
                                    type: integer
                                    description: See kubectl explain pod.spec.volumes.projected.sources.podCertificate.user
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  userAnnotations:
                                    additionalProperties:
                                      type: string
                                    type: object
                                    description: See kubectl explain pod.spec.volumes.projected.sources.podCertificate.userAnnotations
                                type: object
                                description: See kubectl explain pod.spec.volumes.projected.sources.podCertificate
                              secret:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        key:
                                          type: string
                                          description: See kubectl explain pod.spec.volumes.projected.sources.secret.items.key
                                        mode:
                                          type: integer
                                          description: See kubectl explain pod.spec.volumes.projected.sources.secret.items.mode
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        path:
                                          type: string
                                          description: See kubectl explain pod.spec.volumes.projected.sources.secret.items.path
                                        user:
                                          type: integer
                                          description: See kubectl explain pod.spec.volumes.projected.sources.secret.items.user
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                    type: array
                                    description: See kubectl explain pod.spec.volumes.projected.sources.secret.items
                                  name:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.secret.name
                                  optional:
                                    type: boolean
                                    description: See kubectl explain pod.spec.volumes.projected.sources.secret.optional
                                type: object
                                description: See kubectl explain pod.spec.volumes.projected.sources.secret
                              serviceAccountToken:
                                properties:
                                  audience:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.serviceAccountToken.audience
                                  expirationSeconds:
                                    type: integer
                                    description: See kubectl explain pod.spec.volumes.projected.sources.serviceAccountToken.expirationSeconds
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  path:
                                    type: string
                                    description: See kubectl explain pod.spec.volumes.projected.sources.serviceAccountToken.path
                                  user:
                                    type: integer
                                    description: See kubectl explain pod.spec.volumes.projected.sources.serviceAccountToken.user
                                    minimum: -2147483648
                                    maximum: 2147483647
                                type: object
                                description: See kubectl explain pod.spec.volumes.projected.sources.serviceAccountToken
                            type: object
                          type: array
                          description: See kubectl explain pod.spec.volumes.projected.sources
                      type: object
                      description: See kubectl explain pod.spec.volumes.projected
                    quobyte:
                      properties:
                        group:
                          type: string
                          description: See kubectl explain pod.spec.volumes.quobyte.group
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.quobyte.readOnly
                        registry:
                          type: string
                          description: See kubectl explain pod.spec.volumes.quobyte.registry
                        tenant:
                          type: string
                          description: See kubectl explain pod.spec.volumes.quobyte.tenant
                        user:
                          type: string
                          description: See kubectl explain pod.spec.volumes.quobyte.user
                        volume:
                          type: string
                          description: See kubectl explain pod.spec.volumes.quobyte.volume
                      type: object
                      description: See kubectl explain pod.spec.volumes.quobyte
                    rbd:
                      properties:
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.rbd.fsType
                        image:
                          type: string
                          description: See kubectl explain pod.spec.volumes.rbd.image
                        keyring:
                          type: string
                          description: See kubectl explain pod.spec.volumes.rbd.keyring
                        monitors:
                          items:
                            type: string
                          type: array
                          description: See kubectl explain pod.spec.volumes.rbd.monitors
                        pool:
                          type: string
                          description: See kubectl explain pod.spec.volumes.rbd.pool
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.rbd.readOnly
                        secretRef:
                          properties:
                            name:
                              type: string
                              description: See kubectl explain pod.spec.volumes.rbd.secretRef.name
                          type: object
                          description: See kubectl explain pod.spec.volumes.rbd.secretRef
                        user:
                          type: string
                          description: See kubectl explain pod.spec.volumes.rbd.user
                      type: object
                      description: See kubectl explain pod.spec.volumes.rbd
                    scaleIO:
                      properties:
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.scaleIO.fsType
                        gateway:
                          type: string
                          description: See kubectl explain pod.spec.volumes.scaleIO.gateway
                        protectionDomain:
                          type: string
                          description: See kubectl explain pod.spec.volumes.scaleIO.protectionDomain
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.scaleIO.readOnly
                        secretRef:
                          properties:
                            name:
                              type: string
                              description: See kubectl explain pod.spec.volumes.scaleIO.secretRef.name
                          type: object
                          description: See kubectl explain pod.spec.volumes.scaleIO.secretRef
                        sslEnabled:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.scaleIO.sslEnabled
                        storageMode:
                          type: string
                          description: See kubectl explain pod.spec.volumes.scaleIO.storageMode
                        storagePool:
                          type: string
                          description: See kubectl explain pod.spec.volumes.scaleIO.storagePool
                        system:
                          type: string
                          description: See kubectl explain pod.spec.volumes.scaleIO.system
                        volumeName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.scaleIO.volumeName
                      type: object
                      description: See kubectl explain pod.spec.volumes.scaleIO
                    secret:
                      properties:
                        defaultMode:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.secret.defaultMode
                          minimum: -2147483648
                          maximum: 2147483647
                        defaultUser:
                          type: integer
                          description: See kubectl explain pod.spec.volumes.secret.defaultUser
                          minimum: -2147483648
                          maximum: 2147483647
                        items:
                          items:
                            properties:
                              key:
                                type: string
                                description: See kubectl explain pod.spec.volumes.secret.items.key
                              mode:
                                type: integer
                                description: See kubectl explain pod.spec.volumes.secret.items.mode
                                minimum: -2147483648
                                maximum: 2147483647
                              path:
                                type: string
                                description: See kubectl explain pod.spec.volumes.secret.items.path
                              user:
                                type: integer
                                description: See kubectl explain pod.spec.volumes.secret.items.user
                                minimum: -2147483648
                                maximum: 2147483647
                            type: object
                          type: array
                          description: See kubectl explain pod.spec.volumes.secret.items
                        optional:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.secret.optional
                        secretName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.secret.secretName
                      type: object
                      description: See kubectl explain pod.spec.volumes.secret
                    storageos:
                      properties:
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.storageos.fsType
                        readOnly:
                          type: boolean
                          description: See kubectl explain pod.spec.volumes.storageos.readOnly
                        secretRef:
                          properties:
                            name:
                              type: string
                              description: See kubectl explain pod.spec.volumes.storageos.secretRef.name
                          type: object
                          description: See kubectl explain pod.spec.volumes.storageos.secretRef
                        volumeName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.storageos.volumeName
                        volumeNamespace:
                          type: string
                          description: See kubectl explain pod.spec.volumes.storageos.volumeNamespace
                      type: object
                      description: See kubectl explain pod.spec.volumes.storageos
                    vsphereVolume:
                      properties:
                        fsType:
                          type: string
                          description: See kubectl explain pod.spec.volumes.vsphereVolume.fsType
                        storagePolicyID:
                          type: string
                          description: See kubectl explain pod.spec.volumes.vsphereVolume.storagePolicyID
                        storagePolicyName:
                          type: string
                          description: See kubectl explain pod.spec.volumes.vsphereVolume.storagePolicyName
                        volumePath:
                          type: string
                          description: See kubectl explain pod.spec.volumes.vsphereVolume.volumePath
                      type: object
                      description: See kubectl explain pod.spec.volumes.vsphereVolume
                  type: object
                type: array
              weight:
                description: "Its share of the group's load, against the other clusters' weights. 1 when absent."
                maximum: 1000.0
                minimum: 1.0
                type: integer
            required:
            - version
            type: object
            x-kubernetes-validations:
            - fieldPath: .volumeMounts
              message: each mount needs a name and a mountPath
              rule: "!has(self.volumeMounts) || self.volumeMounts.all(m, has(m.name) && has(m.mountPath))"
            - fieldPath: .suspendAfterIdleSeconds
              message: "a cluster with Spark Connect can't be suspended: its clients pass no router, and so would not wake it"
              rule: '!has(self.suspendAfterIdleSeconds) || !has(self.connect) || !has(self.connect.enabled) || !self.connect.enabled'
            description: What is wanted.
          status:
            properties:
              catalogs:
                description: The Catalogs whose present spec is in force.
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
              executors:
                description: How many executors the current driver gives work to.
                type: integer
              generations:
                description: "The generations that exist, oldest first. Each is a driver, its executors, a Service and a shared secret."
                items:
                  properties:
                    accepting:
                      description: "Whether routers may send it new queries: it is Serving, and a query would run."
                      type: boolean
                    addonImage:
                      description: "The image of what Roundhouse adds to the engine, which stays when the operator is upgraded."
                      type: string
                    closedSince:
                      description: "Since when it is kept from new queries, so that it or its last worker can go."
                      type: string
                    image:
                      description: The engine's image.
                      type: string
                    name:
                      description: "The name of its Service, with which the names of its other objects begin."
                      type: string
                    phase:
                      description: "Starting gets no queries yet, Serving gets the new ones, and Draining finishes those it has."
                      enum:
                      - Draining
                      - Serving
                      - Starting
                      type: string
                    restarts:
                      description: The requests for a restart that it has followed.
                      properties:
                        fast:
                          description: The value of roundhouse.dev/restart-now when it was made.
                          type: string
                        graceful:
                          description: The value of roundhouse.dev/restart when it was made.
                          type: string
                        workers:
                          description: The last value of roundhouse.dev/restart-workers that its workers have followed.
                          type: string
                      type: object
                    template:
                      description: "The fields of the spec that it was made from, as JSON, with the latest workers that are known to work. A lost pod is rebuilt from them."
                      type: string
                    workerRevision:
                      description: "Names those workers' settings, in their pods' label roundhouse.dev/revision. Empty for Spark."
                      type: string
                  type: object
                type: array
              generationsMade:
                description: How many generations it has had.
                type: integer
              group:
                description: The group that the cluster serves.
                type: string
              holdsQueries:
                description: "Whether routers hold queries for it past maxQueuedSeconds: it is on standby, and its start has not failed."
                type: boolean
              observedGeneration:
                description: The generation of the spec that this status is about.
                type: integer
              rolloutSince:
                description: "Since when a generation has been starting or draining, or workers rolling or draining, with no break. Absent while none is."
                type: string
              standby:
                description: "Why it takes no queries, when that is planned."
                enum:
                - Resuming
                - Suspended
                type: string
            type: object
            description: What the operator last saw.
        type: object
        x-kubernetes-validations:
        - message: "metadata.name must be at most 63 lower-case letters, digits or hyphens, and begin with a letter"
          rule: "size(self.metadata.name) <= 63 && self.metadata.name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')"
        - message: "with spec.connect.enabled, metadata.name may have 55 characters, since it begins the name of a Service"
          rule: '!has(self.spec.connect) || !has(self.spec.connect.enabled) || !self.spec.connect.enabled || size(self.metadata.name) <= 55'
        required:
        - spec
    served: true
    storage: true
    subresources:
      status: {}
