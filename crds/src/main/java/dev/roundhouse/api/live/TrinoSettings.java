package dev.roundhouse.api.live;

import dev.roundhouse.api.resourcegroups.ResourceGroups;
import java.util.List;

public record TrinoSettings(long revision, List<CatalogSettings> catalogs, ResourceGroups resourceGroups)
        implements Settings {}
