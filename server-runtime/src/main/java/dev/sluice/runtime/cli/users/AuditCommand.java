package dev.sluice.runtime.cli.users;

import dev.sluice.domain.api.AuditApi;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.cli.terminal.TimeConverter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "audit",
        description = "Show who changed, uploaded, exported, replayed or deleted what, newest first.",
        footer = "  sluice audit --organisation acme --action delete --since 7d")
public final class AuditCommand extends SluiceCommand {
    private static final int TABLE_ROWS = 100;

    @Option(names = "--organisation", paramLabel = "ORG", description = "Only what concerns this organisation.")
    @Nullable
    String organisation;

    @Option(names = "--user", paramLabel = "USER", description = "Only what this user did; owner for the owner.")
    @Nullable
    String user;

    @Option(names = "--action", paramLabel = "ACTION", description = "Such as pipeline.delete, or either half of that.")
    @Nullable
    String action;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "Such as 24h, 7d or 2026-03-15.")
    @Nullable
    Instant since;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "The most entries: 100 in a table, and all with --json, unless given.")
    @Nullable
    Integer limit;

    @Option(names = "--json", description = "Print each entry as a JSON line.")
    boolean json;

    @Override
    protected void run() {
        int wanted = Objects.requireNonNullElse(limit, json ? Integer.MAX_VALUE : TABLE_ROWS);
        List<List<Object>> rows = new ArrayList<>();
        String after = null;
        do {
            AuditApi.Entries page = api().call(
                            AuditApi.LIST,
                            new AuditApi.Query(
                                    organisation, user, action, since, after, Math.min(wanted, FailureApi.MAX_PAGE)));
            page.entries().forEach(json ? terminal()::jsonLine : entry -> rows.add(row(entry)));
            wanted -= page.entries().size();
            after = page.next();
        } while (after != null && wanted > 0);
        if (!rows.isEmpty()) {
            terminal().table(List.of("TIME", "USER", "ACTION", "SUBJECT", "OUTCOME", "DETAILS"), rows);
        } else if (!json) {
            say("The audit log has no such entry.");
        }
        if (after != null && limit == null) {
            say("There are older entries. See them with --limit or --json.");
        }
    }

    private static List<Object> row(AuditApi.Entry entry) {
        return List.of(
                entry.at(),
                entry.user(),
                entry.action(),
                Objects.toString(entry.subject(), ""),
                entry.outcome().code(),
                new TreeMap<>(entry.details())
                        .entrySet().stream()
                                .map(detail -> detail.getKey() + ": " + detail.getValue())
                                .collect(Collectors.joining("; ")));
    }
}
