MAVEN := e2e/maven
IMAGES := target/images.stamp
E2E_CLASSES := e2e/target/classes.stamp

# Folders count as sources, because deleting a file changes only its folder.
IMAGE_SOURCES := pom.xml e2e/build-images e2e/native/images.sh e2e/native/spark-base.sh \
	$(shell find audit crds engine-images operator router-proxy verifier \
	\( -name target -o -name '.*' -o -path '*/src/test' \) -prune -o \( -type f -o -path '*/src/*' \) -print)
E2E_SOURCES := pom.xml crds/pom.xml e2e/pom.xml engine-images/spark/testing/pom.xml \
	$(shell find crds/src/main e2e/src engine-images/spark/testing/src engine-images/pushdown/protocol/src/main \
	engine-images/pushdown/client/src/main engine-images/trino/testing/src)

.PHONY: help demo demo-down test e2e e2e-smoke build images bench-router bench-results bench-comet bench-cache bench-dialect bench-pushdown spark format generate backend
.NOTPARALLEL:

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z].*## / {sub(/%/, "NAME", $$1); printf "  make %-14s %s\n", $$1, $$2}' Makefile

demo: backend $(IMAGES) $(E2E_CLASSES) ## Run the quickstart and a query on a local Kubernetes, and leave it running
	@e2e/demo

demo-down: ## Remove the local Kubernetes
	@e2e/cluster down

test: ## Run every check and test that needs no Kubernetes
	@e2e/lint
	@router-proxy/src/test/scripts/check-types
	@helm/test
	@dashboards/test
	@$(MAVEN) verify

e2e: backend $(IMAGES) $(E2E_CLASSES) ## Run the end-to-end tests; ONLY=name picks some
	@e2e/postgres-image
	@e2e/with-operator e2e/run-tests "$$ONLY"

e2e-smoke: backend $(IMAGES) $(E2E_CLASSES) ## Run the end-to-end tests that CI runs
	@e2e/with-operator e2e/run-tests --smoke "$$ONLY"

build: ## Build the jars
	@$(MAVEN) -DskipTests package

images: ## Build the images; REGISTRY=host/prefix pushes them for amd64 and arm64
ifdef REGISTRY
	@e2e/build-images "$$REGISTRY"
else
	@rm -f $(IMAGES)
	@$(MAKE) --silent $(IMAGES)
	@echo "The images are in each module's target/jib-image.tar"
endif

bench-%: backend ## Run a benchmark, such as bench-operator, and write target/bench/NAME.json
	@class=$$(ls e2e/src/main/java/dev/roundhouse/e2e/bench | grep -ixF '$*Bench.java') || \
		{ echo "error: there is no benchmark named '$*' in dev.roundhouse.e2e.bench" >&2; exit 1; }; \
		$(MAKE) --silent $(IMAGES) $(E2E_CLASSES) && \
		e2e/with-operator e2e/java "dev.roundhouse.e2e.bench.$${class%.java}"

bench-router: $(E2E_CLASSES) ## Compare the router with trino-gateway and nginx; options go in ARGS
	@echo "==> Building the router"
	@$(MAVEN) --quiet --projects router-proxy --also-make -Dmaven.test.skip=true package
	@e2e/bench-router $(ARGS)

bench-results: spark $(E2E_CLASSES) ## Stream large results from a Spark driver with a small heap; options go in ARGS
	@e2e/bench-spark results $(ARGS)

bench-comet: spark $(E2E_CLASSES) ## Run TPC-H on Spark with and without Comet; options go in ARGS
	@e2e/bench-spark comet $(ARGS)

bench-cache: spark $(E2E_CLASSES) ## Run the Star Schema Benchmark with and without the relational cache; options go in ARGS
	@e2e/bench-spark cache $(ARGS)

bench-dialect: spark $(E2E_CLASSES) ## Compare Spark SQL's answers and speed on Spark and on Trino; options go in ARGS
	@echo "==> Building the router, Trino and the golden files' runner"
	@$(MAVEN) --quiet --projects router-proxy,engine-images/spark/offload --also-make -DskipTests \
		package dependency:build-classpath -Dmdep.outputFile=target/classpath.txt
	@e2e/bench-spark dialect $(ARGS)

bench-pushdown: $(E2E_CLASSES) ## Run TPC-H with and without pushdown, over a fast link and a slow one; options go in ARGS
	@echo "==> Building Spark's add-on and the pushdown server"
	@$(MAVEN) --quiet --projects engine-images/spark/pushdown-tests --also-make -Dmaven.test.skip=true package
	@e2e/bench-pushdown $(ARGS)

format: ## Format the Java sources
	@$(MAVEN) --quiet spotless:apply

generate: ## Rewrite the CRDs, docs/resources.md and docs/offload-functions.md from the code
	@$(MAVEN) --projects crds,engine-images/spark/offload --also-make package -Droundhouse.generate=true \
		-Dtest=GeneratedFilesTest,FunctionsPageTest -Dsurefire.failIfNoSpecifiedTests=false

spark:
	@echo "==> Building Spark's add-on"
	@$(MAVEN) --quiet --projects engine-images/spark/distribution,engine-images/spark/addon --also-make \
		-Dmaven.test.skip=true package

# A machine that can't run the cluster should hear so before the build, not after it.
backend:
	@e2e/cluster backend >/dev/null

# A stamp has the time at which its build began, so an edit made during the build counts as newer.
$(IMAGES): $(IMAGE_SOURCES)
	@echo "==> Building the jars and images"
	@mkdir -p $(@D) && touch $@.new
	@e2e/build-images
	@mv $@.new $@

$(E2E_CLASSES): $(E2E_SOURCES)
	@echo "==> Building the demo and the end-to-end tests"
	@mkdir -p $(@D) && touch $@.new
	@$(MAVEN) --quiet --projects e2e --also-make test-compile
	@mv $@.new $@
