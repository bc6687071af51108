package dev.sluice.runtime.cli.server;

import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Terminal;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of every command that may start a runtime. */
final class RuntimeOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(names = "--port", paramLabel = "N", description = "The port to listen on, in place of server.port (5000).")
    @Nullable
    Integer port;

    @Option(names = "--config", paramLabel = "FILE", description = "Settings, in place of the home's application.yaml.")
    @Nullable
    Path config;

    private final Map<String, String> overrides = new HashMap<>();

    /** Sets a setting's environment variable from one of the command's own options. */
    void override(String variable, String value) {
        overrides.put(variable, value);
    }

    Settings settings(Terminal terminal) {
        rootOptions().ifPresent(root -> {
            port = port == null ? root.port : port;
            config = config == null ? root.config : config;
        });
        Map<String, String> environment = new HashMap<>(terminal.environment());
        environment.putAll(overrides);
        if (port != null) {
            if (port < 0 || port > 65_535) {
                throw new ParameterException(command.commandLine(), "--port must be a number from 0 to 65535.");
            }
            environment.put("SLUICE_SERVER_PORT", port.toString());
        }
        if (config != null && Files.notExists(config)) {
            throw new CommandException(config + " does not exist. Check the name after --config.");
        }
        HomeFormat.check(terminal.home());
        return Settings.load(config == null ? terminal.home().settingsFile() : config, environment);
    }

    /** The options as they were typed, for starting the same runtime from another process. */
    List<String> arguments() {
        List<OptionSpec> own = matched();
        return Stream.concat(
                        rootOptions().stream()
                                .flatMap(root -> root.matched().stream())
                                .filter(root -> own.stream()
                                        .noneMatch(
                                                option -> option.longestName().equals(root.longestName()))),
                        own.stream())
                .flatMap(option -> option.arity().max() == 0
                        ? Stream.of(option.longestName())
                        : option.originalStringValues().stream().map(value -> option.longestName() + "=" + value))
                .distinct()
                .toList();
    }

    private List<OptionSpec> matched() {
        return command.commandLine().getParseResult().matchedOptions();
    }

    /** The options that stand before the command's name, as in {@code sluice --port 5001 serve}. */
    private Optional<RuntimeOptions> rootOptions() {
        return command.parent() != null && command.root().userObject() instanceof LaunchCommand root
                ? Optional.of(root.options)
                : Optional.empty();
    }
}
