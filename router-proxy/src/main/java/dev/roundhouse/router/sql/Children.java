package dev.roundhouse.router.sql;

import io.trino.sql.tree.Identifier;
import io.trino.sql.tree.Node;
import io.trino.sql.tree.NodeLocation;
import io.trino.sql.tree.QualifiedName;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a syntax tree's node, read from its fields. Trino's getChildren and its traversing visitor both leave
 * some out, and a subquery in such a place would go unseen.
 */
final class Children {
    private static final Set<Class<?>> LEAVES = Set.of(Identifier.class, QualifiedName.class, NodeLocation.class);

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            if (!type.getPackageName().equals(Node.class.getPackageName())
                    || Enum.class.isAssignableFrom(type)
                    || LEAVES.contains(type)) {
                return List.of();
            }
            List<Field> fields = new ArrayList<>();
            for (Class<?> owner = type; owner != null && owner != Node.class; owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive()) {
                        field.setAccessible(true);
                        fields.add(field);
                    }
                }
            }
            return List.copyOf(fields);
        }
    };

    private Children() {}

    static void forEach(Object parent, Consumer<Object> action) {
        for (Field field : FIELDS.get(parent.getClass())) {
            try {
                unwrap(field.get(parent), action);
            } catch (IllegalAccessException e) {
                throw new LinkageError("Cannot read " + field, e);
            }
        }
    }

    private static void unwrap(@Nullable Object value, Consumer<Object> action) {
        switch (value) {
            case null -> {}
            case Optional<?> optional -> unwrap(optional.orElse(null), action);
            case Collection<?> items -> items.forEach(item -> unwrap(item, action));
            case Map<?, ?> map -> unwrap(List.of(map.keySet(), map.values()), action);
            default -> action.accept(value);
        }
    }
}
