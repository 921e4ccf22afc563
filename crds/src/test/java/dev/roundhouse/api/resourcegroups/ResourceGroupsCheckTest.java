package dev.roundhouse.api.resourcegroups;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.live.Json;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceGroupsCheckTest {
    @Test
    void takesTheDefaultGroups() {
        assertThat(ResourceGroupsCheck.problem(ResourceGroups.DEFAULT, 476)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'softConcurrencyLimit':2                 | softConcurrencyLimit: must not exceed hardConcurrencyLimit
            'softMemoryLimit':'99999PB'              | softMemoryLimit: '99999PB' is too large
            'hardCpuLimit':'1h'                      | hardCpuLimit: needs cpuQuotaPeriod
            'hardPhysicalDataScanLimit':'1GB'        | hardPhysicalDataScanLimit: needs physicalDataScanQuotaPeriod
            'subGroups':[{'name':'a'}]               | subGroups[0].hardConcurrencyLimit: is required
            'subGroups':[{'name':'a','maxRunning':1},{'name':'a','maxRunning':1}] \
                    | subGroups[1].name: there is already a group named a
            'schedulingPolicy':'fair','subGroups':[{'name':'a','schedulingWeight':1}] \
                    | schedulingPolicy: must be weighted or weighted_fair, as a subgroup has a schedulingWeight
            'schedulingPolicy':'WEIGHTED','subGroups':[{'name':'a','schedulingWeight':1},{'name':'b'}] \
                    | subGroups: all or none must have a schedulingWeight
            'schedulingPolicy':'query_priority','subGroups':[{'name':'a','maxRunning':1,'schedulingPolicy':'fair'}] \
                    | subGroups[0].schedulingPolicy: must be query_priority, as that of a group above it is
            """)
    void namesTheMistakeInAGroup(String fields, String problem) {
        assertThat(problem("{'rootGroups':[{'name':'g','maxRunning':1," + fields + "}],'selectors':[]}", 483))
                .contains("resourceGroups.rootGroups[0]." + problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'group':'g.b'                            | group: there is no group g.b
            'group':'g.a.'                           | group: there is no group g.a.
            'group':'g'                              | group: g has subgroups, so it can't take queries
            'group':'g.${team}'                      | group: the selector has no capture named team
            'group':'g.${team}','userGroup':'(?<team>.*)' | group: the selector has no capture named team
            'group':'g.a','user':'('                 | user: is not a regular expression: Unclosed group
            'group':'g.a','source':'(?<USER>.*)'     | source: ${USER} is already defined
            'group':'g.a','selectorResourceEstimate':{'cpuTime':{'min':'2m','max':'100s'}} \
                    | selectorResourceEstimate.cpuTime.min: must not exceed max
            """)
    void namesTheMistakeInASelector(String fields, String problem) {
        String groups = """
                {'rootGroups':[{'name':'g','maxRunning':1,
                    'subGroups':[{'name':'a','maxRunning':1},{'name':'${team}','maxRunning':1}]}],
                 'selectors':[{'user':'(?<team>.*)','group':'g.${team}'},{%s}]}""";
        assertThat(problem(groups.formatted(fields), 483)).contains("resourceGroups.selectors[1]." + problem);
    }

    @Test
    void refusesTheReservedName() {
        assertThat(problem("{'rootGroups':[{'name':'roundhouse-operator','maxRunning':1}],'selectors':[]}", 483))
                .contains("resourceGroups.rootGroups[0].name: roundhouse-operator is reserved for the operator");
    }

    @Test
    void refusesCpuQuotasThatCannotHold() {
        String groups = """
                {'rootGroups':[{'name':'g','maxRunning':1,'softCpuLimit':'%s','hardCpuLimit':'1h'}],
                 'selectors':[],'cpuQuotaPeriod':'%s'}""";
        assertThat(problem(groups.formatted("60m", "1d"), 476)).isEmpty();
        assertThat(problem(groups.formatted("61m", "1d"), 476))
                .contains("resourceGroups.rootGroups[0].softCpuLimit: must not exceed hardCpuLimit");
        assertThat(problem(groups.formatted("60m", "0s"), 476))
                .contains("resourceGroups.cpuQuotaPeriod: must be at least 1ms");
    }

    @Test
    void refusesWhatTheVersionLacks() {
        String groups = """
                {'rootGroups':[{'name':'g','maxRunning':1,'hardPhysicalDataScanLimit':'1GB'}],
                 'selectors':[{'queryText':'.*','group':'g'}],'physicalDataScanQuotaPeriod':'1h'}""";
        assertThat(problem(groups, 476))
                .contains("resourceGroups.rootGroups[0].hardPhysicalDataScanLimit: needs Trino 477 or later");
        assertThat(problem(groups, 478)).contains("resourceGroups.selectors[0].queryText: needs Trino 479 or later");
        assertThat(problem(groups, 479)).isEmpty();
    }

    @Test
    void readsTrinosUnits() {
        assertThat(Units.bytes(" 1.5 kB")).isEqualTo(1536);
        assertThat(Units.milliseconds("1.5h")).isEqualTo(5_400_000);
        assertThat(Units.milliseconds("2600us")).isEqualTo(3);
        assertThat(Units.fraction("12.5%")).hasValue(0.125);
        assertThatThrownBy(() -> Units.bytes("1Gi")).hasMessage("'1Gi' is not a size such as 10GB");
    }

    private static Optional<String> problem(String json, int version) {
        return ResourceGroupsCheck.problem(Json.read(json.replace('\'', '"'), ResourceGroups.class), version);
    }
}
