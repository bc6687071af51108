package dev.sluice.runtime.boot;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.core.joran.spi.JoranException;
import dev.sluice.domain.home.Home;
import java.nio.file.Path;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Sends all that the runtime and its libraries log to the home, which leaves the terminal to what a person needs. */
public final class Logs {
    private Logs() {}

    public static Path file(Home home) {
        return home.logs().resolve("sluice.log");
    }

    static void writeTo(Home home) {
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.reset();
        context.putProperty("LOG_FILE", file(home).toString());
        JoranConfigurator configurator = new JoranConfigurator();
        configurator.setContext(context);
        try {
            configurator.doConfigure(Objects.requireNonNull(Logs.class.getResource("runtime-log.xml")));
        } catch (JoranException e) {
            throw new IllegalStateException("The log's configuration is damaged.", e);
        }
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        Logger log = LoggerFactory.getLogger(Logs.class);
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> log.error("Thread {} failed.", thread.getName(), e));
    }
}
