package dev.roundhouse.api.live;

import dev.roundhouse.api.resourcegroups.ResourceGroups;
import java.util.List;

/**
 * What can change on a coordinator while it runs.
 *
 * @param routerRequired whether to refuse users for whom no router vouches
 */
public record TrinoSettings(
        long revision, List<CatalogSettings> catalogs, ResourceGroups resourceGroups, boolean routerRequired)
        implements Settings {}
