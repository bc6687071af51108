package dev.sluice.runtime.platform.mongo;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a listener each call of a database's collections before it is made, so that no feature needs to know of it. */
record Tap(Object real, Listener listener) implements InvocationHandler {
    @FunctionalInterface
    interface Listener {
        void before(MongoCollection<?> collection, String method, List<Object> arguments);
    }

    static MongoDatabase on(MongoDatabase database, Listener listener) {
        return tapped(MongoDatabase.class, database, listener);
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (real instanceof MongoCollection<?> collection) {
            listener.before(collection, method.getName(), arguments == null ? List.of() : Arrays.asList(arguments));
        }
        try {
            return switch (method.invoke(real, arguments)) {
                case MongoCollection<?> collection -> tapped(MongoCollection.class, collection, listener);
                case MongoDatabase database -> on(database, listener);
                case Object other -> other;
                case null -> null;
            };
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private static <T> T tapped(Class<T> type, Object real, Listener listener) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new Tap(real, listener)));
    }
}
