package dev.roundhouse.api.function;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.common.LiveStatus;
import dev.roundhouse.api.common.Resource;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

@Group(Api.GROUP)
@Version(Api.VERSION)
@Categories(Api.CATEGORY)
@JsonClassDescription(
        "A function that queries call by its bare name. Every Trino cluster in the namespace has it, unless groups narrows that.")
@AdditionalPrinterColumn(name = "Ready", jsonPath = Api.READY_PATH + ".status")
@AdditionalPrinterColumn(name = "Reason", jsonPath = Api.READY_PATH + ".reason")
@AdditionalPrinterColumn(
        name = "Age",
        jsonPath = ".metadata.creationTimestamp",
        type = AdditionalPrinterColumn.Type.DATE)
@AdditionalPrinterColumn(name = "Message", jsonPath = Api.READY_PATH + ".message", priority = 1)
public class SqlFunction extends Resource<SqlFunctionSpec, LiveStatus> {}
