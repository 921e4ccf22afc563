package dev.roundhouse.trino.plugin.resourcegroups;

import static java.util.Objects.requireNonNull;

import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.trino.plugin.identity.OperatorPrincipal;
import io.trino.spi.memory.ClusterMemoryPoolManager;
import io.trino.spi.resourcegroups.ResourceGroup;
import io.trino.spi.resourcegroups.ResourceGroupConfigurationManager;
import io.trino.spi.resourcegroups.ResourceGroupId;
import io.trino.spi.resourcegroups.SelectionContext;
import io.trino.spi.resourcegroups.SelectionCriteria;
import java.util.Optional;

/** What Trino calls for each query that it dispatches. */
public final class GroupManager implements ResourceGroupConfigurationManager<Declaration> {
    private final LiveGroups groups;
    private final Admission admission;
    private final Runnable onShutdown;

    public GroupManager(LiveGroups groups, Admission admission, ClusterMemoryPoolManager memory, Runnable onShutdown) {
        this.groups = groups;
        this.admission = admission;
        this.onShutdown = onShutdown;
        memory.addChangeListener(pool -> groups.setPoolBytes(pool.getMaxBytes()));
    }

    @Override
    public Optional<SelectionContext<Declaration>> match(SelectionCriteria query) {
        // Access control has by now refused this name to anyone else.
        if (query.getUser().equals(OperatorPrincipal.USER)) {
            return Optional.of(
                    new SelectionContext<>(new ResourceGroupId(ResourceGroups.RESERVED_GROUP), Declaration.OPERATOR));
        }
        admission.admit();
        return groups.select(query);
    }

    @Override
    public void configure(ResourceGroup group, SelectionContext<Declaration> selection) {
        groups.adopt(group, selection.getContext());
    }

    @Override
    public SelectionContext<Declaration> parentGroupContext(SelectionContext<Declaration> selection) {
        return new SelectionContext<>(
                selection.getResourceGroupId().getParent().orElseThrow(),
                requireNonNull(selection.getContext().parent()));
    }

    @Override
    public void shutdown() {
        onShutdown.run();
    }
}
