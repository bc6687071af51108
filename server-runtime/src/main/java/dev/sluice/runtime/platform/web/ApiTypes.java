package dev.sluice.runtime.platform.web;

import com.fasterxml.jackson.annotation.JsonValue;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the API's records look like as JSON. Requests are checked, and the OpenAPI document written, from this. */
final class ApiTypes {
    private ApiTypes() {}

    static Class<?> raw(Type type) {
        return switch (type) {
            case Class<?> plain -> plain;
            case ParameterizedType generic -> raw(generic.getRawType());
            default -> Object.class;
        };
    }

    /** The type of a list's items or of a map's values. */
    static Type element(Type container) {
        if (container instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return arguments[arguments.length - 1];
        }
        return Object.class;
    }

    static boolean isList(Type type) {
        return Collection.class.isAssignableFrom(raw(type));
    }

    static boolean isMap(Type type) {
        return Map.class.isAssignableFrom(raw(type));
    }

    /** A record that is written as an object, and not as one value. */
    static boolean isObject(Type type) {
        Class<?> raw = raw(type);
        return raw.isRecord()
                && Stream.of(raw.getMethods()).noneMatch(method -> method.isAnnotationPresent(JsonValue.class));
    }

    static boolean isNullable(RecordComponent component) {
        return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** A list that is left out is empty, and a flag is false. */
    static boolean isRequired(RecordComponent component) {
        Class<?> type = component.getType();
        return !isNullable(component) && type != boolean.class && !isList(type) && !isMap(type);
    }
}
