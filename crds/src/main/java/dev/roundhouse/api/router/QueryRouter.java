package dev.roundhouse.api.router;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.common.Resource;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.model.annotation.Categories;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;

@Group(Api.GROUP)
@Version(Api.VERSION)
@ShortNames("qr")
@Categories(Api.CATEGORY)
@JsonClassDescription("One address for users, which sends each query to a group of clusters by ordered rules.")
@ValidationRule(value = Api.NAME_RULE, message = Api.NAME_MESSAGE)
@AdditionalPrinterColumn(name = "Ready", jsonPath = Api.READY_PATH + ".status")
@AdditionalPrinterColumn(name = "Reason", jsonPath = Api.READY_PATH + ".reason")
@AdditionalPrinterColumn(name = "Pods", jsonPath = ".status.readyReplicas", type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(name = "URL", jsonPath = ".status.url")
@AdditionalPrinterColumn(
        name = "Age",
        jsonPath = ".metadata.creationTimestamp",
        type = AdditionalPrinterColumn.Type.DATE)
@AdditionalPrinterColumn(name = "Message", jsonPath = Api.READY_PATH + ".message", priority = 1)
public class QueryRouter extends Resource<QueryRouterSpec, QueryRouterStatus> {
    /** The generations to which some pod may still send a new query. */
    public List<String> routesTo() {
        return status().map(QueryRouterStatus::routesTo).orElse(List.of());
    }
}
