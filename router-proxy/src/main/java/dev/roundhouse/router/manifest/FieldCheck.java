package dev.roundhouse.router.manifest;

import dev.roundhouse.api.common.ItemFormat;
import dev.roundhouse.api.router.ExternalCluster;
import dev.roundhouse.api.router.GroupSpec;
import dev.roundhouse.api.router.Rule;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Enforces the annotations from which the CRD's schema is generated, so that the two can't differ. */
final class FieldCheck {
    private FieldCheck() {}

    static void check(String path, Record record) {
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            String field = path + "." + component.getName();
            Method accessor = component.getAccessor();
            Object value = read(accessor, record);
            if (value == null) {
                require(!accessor.isAnnotationPresent(Required.class), field, "is required");
                continue;
            }
            switch (value) {
                case Record nested -> check(field, nested);
                case Integer number -> checkRange(field, accessor, number);
                case String text -> {
                    checkSize(field, accessor, text.codePointCount(0, text.length()), "character(s)");
                    Pattern pattern = accessor.getAnnotation(Pattern.class);
                    checkPattern(field, pattern == null ? "" : pattern.value(), text);
                }
                case List<?> list -> {
                    checkSize(field, accessor, list.size(), "item(s)");
                    for (int i = 0; i < list.size(); i++) {
                        checkItem(SpecCheck.item(field, i, nameOf(list.get(i))), component, list.get(i));
                    }
                }
                case Map<?, ?> map -> {
                    checkSize(field, accessor, map.size(), "entries");
                    map.forEach((key, item) -> checkItem(field + "." + key, component, item));
                }
                default -> {}
            }
        }
    }

    static boolean hasAnyField(Record record) {
        return Stream.of(record.getClass().getRecordComponents())
                .anyMatch(component -> read(component.getAccessor(), record) != null);
    }

    static void require(boolean holds, String field, String problem) {
        if (!holds) {
            throw new InvalidManifestException(field, problem);
        }
    }

    private static void checkItem(String field, RecordComponent component, @Nullable Object item) {
        if (item == null) {
            throw new InvalidManifestException(field, "has no value");
        }
        ItemFormat format = component.getAnnotation(ItemFormat.class);
        if (item instanceof Record nested) {
            check(field, nested);
        } else if (format != null) {
            String text = item.toString();
            require(
                    text.length() <= format.maxLength(),
                    field,
                    "must have at most " + format.maxLength() + " character(s)");
            checkPattern(field, format.pattern(), text);
        }
    }

    private static void checkSize(String field, Method accessor, int size, String unit) {
        Size bounds = accessor.getAnnotation(Size.class);
        if (bounds != null) {
            require(size >= bounds.min(), field, "must have at least " + bounds.min() + " " + unit);
            require(size <= bounds.max(), field, "must have at most " + bounds.max() + " " + unit);
        }
    }

    private static void checkRange(String field, Method accessor, int number) {
        Min min = accessor.getAnnotation(Min.class);
        if (min != null) {
            require(number >= min.value(), field, "must be at least " + (long) min.value());
        }
        Max max = accessor.getAnnotation(Max.class);
        if (max != null) {
            require(number <= max.value(), field, "must be at most " + (long) max.value());
        }
    }

    private static void checkPattern(String field, String pattern, String text) {
        require(pattern.isEmpty() || text.matches(pattern), field, "must match " + pattern);
    }

    private static @Nullable String nameOf(@Nullable Object item) {
        return switch (item) {
            case Rule rule -> rule.name();
            case GroupSpec group -> group.name();
            case ExternalCluster cluster -> cluster.name();
            case null, default -> null;
        };
    }

    private static @Nullable Object read(Method accessor, Record record) {
        try {
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot read " + accessor, e);
        }
    }
}
