package dev.sluice.runtime.ops.demo;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Made-up market data, with the kinds of fault that real feeds have. The same every time. */
final class SampleData {
    static final String EVENT_PIPELINE = "trades";

    private static final LocalDate FIRST_DAY = LocalDate.of(2025, 10, 1);
    private static final int TRADES = 500;
    private static final Map<String, Double> PER_EURO = Map.of("CHF", 0.93, "GBP", 0.87, "JPY", 178.0, "USD", 1.16);
    private static final List<Company> COMPANIES = List.of(
            new Company("ALDR", "Alder Timber", "Materials", 42),
            new Company("BRKW", "Breakwater Shipping", "Transport", 118),
            new Company("CNDL", "Candlewick Foods", "Consumer goods", 27),
            new Company("DLTW", "Delta Waterworks", "Utilities", 64),
            new Company("EMBR", "Ember Storage", "Energy", 236),
            new Company("FJRD", "Fjord Optics", "Technology", 985),
            new Company("GRNT", "Granite Mutual", "Finance", 73),
            new Company("HZLN", "Hazeline Labs", "Health", 154));

    private final Random random = new Random(1);

    private record Company(String symbol, String name, String sector, int price) {}

    /** {@code name} follows the raw bucket's convention, so it starts a run of {@code pipeline}. */
    record File(String pipeline, String name, String text) {}

    /** {@code faulty} of the events break a rule of the schema. */
    record Events(List<ObjectNode> events, int faulty) {}

    List<File> files() {
        return List.of(
                file("instruments", "registry.2025-10-01", "json", instruments()),
                file("stock_price", "frankfurt.2026-q1", "csv", europeanPrices()),
                file("fx_rates", "treasury.2025-q4", "xml", rates()),
                file("stock_price", "new-york.2025-q4", "csv", prices()));
    }

    /** The exchange rates of the quarter after those in {@link #files}, as CSV. */
    String laterRates() {
        StringBuilder csv = new StringBuilder("date,currency,perEuro\n");
        for (LocalDate day : tradingDays(FIRST_DAY.plusMonths(3))) {
            new TreeMap<>(PER_EURO).forEach((code, rate) -> csv.append(day + "," + code + "," + near(rate, 4) + "\n"));
        }
        return csv.toString();
    }

    Events trades(Instant now) {
        List<ObjectNode> trades = new ArrayList<>();
        int faulty = 0;
        for (int number = 1; number <= TRADES; number++) {
            ObjectNode trade =
                    trade("T-" + (70_000 + number), now.minusSeconds(7L * (TRADES - number)), number % 25 == 7);
            if (number % 20 == 0) {
                trade.put("side", trade.path("side").asText().equals("buy") ? "B" : "S");
                faulty++;
            } else if (number % 83 == 0) {
                trade.remove("quantity");
                faulty++;
            }
            trades.add(trade);
        }
        return new Events(trades, faulty);
    }

    /** The trades of one second. Their number rises and falls, and a few have a side that the schema refuses. */
    List<ObjectNode> tradesOfSecond(Instant now) {
        List<ObjectNode> trades = new ArrayList<>();
        double wave = Math.sin(now.getEpochSecond() / 17.0) + Math.sin(now.getEpochSecond() / 5.0) / 2;
        for (long number = Math.round(40 + 20 * wave) + random.nextInt(8); number > 0; number--) {
            ObjectNode trade = trade("T-" + now.toEpochMilli() + "-" + number, now, random.nextInt(12) == 0);
            trades.add(random.nextInt(50) == 0 ? trade.put("side", "B") : trade);
        }
        return trades;
    }

    private ObjectNode trade(String id, Instant at, boolean test) {
        Company company = COMPANIES.get(random.nextInt(COMPANIES.size()));
        ObjectNode trade = Json.object()
                .put("tradeId", id)
                .put("symbol", company.symbol())
                .put("side", random.nextBoolean() ? "buy" : "sell")
                .put("quantity", 10 * (1 + random.nextInt(90)))
                .put("price", near(company.price(), 2))
                .put("executedAt", at.truncatedTo(ChronoUnit.SECONDS).toString());
        trade.putObject("account")
                .put("number", "AC-" + (4000 + random.nextInt(60)))
                .put("type", test ? "test" : "client");
        return trade;
    }

    private static File file(String pipeline, String tokenAndPeriod, String extension, String text) {
        return new File(pipeline, pipeline + "." + tokenAndPeriod + ".pipeline." + extension, text);
    }

    private static String instruments() {
        ArrayNode list = Json.array();
        COMPANIES.forEach(it -> list.addObject()
                .put("symbol", it.symbol())
                .put("name", it.name())
                .put("sector", it.sector()));
        return Json.pretty(list);
    }

    private String prices() {
        StringBuilder csv = new StringBuilder("symbol,date,open,close,volume\n");
        int row = 0;
        for (LocalDate day : tradingDays(FIRST_DAY)) {
            for (Company company : COMPANIES) {
                row++;
                String symbol = row % 173 == 0 ? "" : company.symbol();
                String close = row % 11 == 0 ? "n/a" : near(company.price(), 2).toString();
                int volume = row % 67 == 0 ? -1 : volume();
                csv.append(symbol + "," + day + "," + near(company.price(), 2) + "," + close + "," + volume + "\n");
            }
        }
        return csv.toString();
    }

    /** As a German spreadsheet saves it. It loads with no settings. */
    private String europeanPrices() {
        StringBuilder csv = new StringBuilder("Symbol;Date;Open;Close;Volume\r\n");
        for (LocalDate day : tradingDays(FIRST_DAY.plusMonths(3))) {
            for (Company company : COMPANIES) {
                String figures = (near(company.price(), 2) + ";" + near(company.price(), 2)).replace('.', ',');
                csv.append(company.symbol() + ";" + day + ";" + figures + ";" + volume() + "\r\n");
            }
        }
        return csv.toString();
    }

    private String rates() {
        var perEuro = new TreeMap<>(PER_EURO);
        StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<rates>\n");
        for (LocalDate day : tradingDays(FIRST_DAY)) {
            perEuro.forEach((code, rate) ->
                    xml.append("  <rate><date>%s</date><currency>%s</currency><perEuro>%s</perEuro></rate>\n"
                            .formatted(
                                    day,
                                    code.equals("USD") && day.getDayOfMonth() % 9 == 0 ? "US$" : code,
                                    near(rate, 4))));
        }
        return xml.append("</rates>\n").toString();
    }

    private static List<LocalDate> tradingDays(LocalDate quarter) {
        return quarter.datesUntil(quarter.plusMonths(3))
                .filter(day -> day.getDayOfWeek() != DayOfWeek.SATURDAY && day.getDayOfWeek() != DayOfWeek.SUNDAY)
                .toList();
    }

    private BigDecimal near(double value, int decimals) {
        return BigDecimal.valueOf(
                Math.round(value * (1 + random.nextGaussian() / 60) * Math.pow(10, decimals)), decimals);
    }

    private int volume() {
        return 20_000 + random.nextInt(900_000);
    }
}
