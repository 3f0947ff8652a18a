# Public data that "socbench data get" can fetch. The project holds this catalogue, never the data.
# An address is OWNER/REPOSITORY/COMMIT on GitHub, perhaps with a folder. A licence of null means that
# none is stated. NAME.tsv.gz lists each file of the source NAME: scripts/write-catalogue.ts makes it.
format_version: 1
sources:
  flows:
    description: 44 captures of network traffic, from infected, attacking and clean hosts
    origins:
      - address: sinanw/ml-classification-malicious-network-traffic/e0db1d06aad38e2e803daec131b9fa9b642c1d98
        publisher: Stratosphere Lab, CTU Prague
        licence: null
        note: a copy of IoT-23, which third parties report as CC BY 4.0
      - address: HamishDS/BCU_Cybersecurity_Hackathon/8a1533a3698b4fe66d40dfe3bfd4322a8b37fdfd
        publisher: Stratosphere Lab, CTU Prague
        licence: null
        note: a copy of IoT-23, which third parties report as CC BY 4.0
      - address: devarship97/PracticeIDS/39531d3dffa2f7008eef1d46cb97ea0d04015d11
        publisher: Stratosphere Lab, CTU Prague
        licence: null
        note: a copy of IoT-23, which third parties report as CC BY 4.0
      - address: aucad/sensor-data/d3721027ab5bd6eafb5ef740bc685e60061c4716/iot-23
        publisher: Stratosphere Lab, CTU Prague
        licence: null
        note: a copy of IoT-23, which third parties report as CC BY 4.0
      - address: jingzbu/BiNetflowToSIGs/3110aca22a0314ecd5df4956c9444ff3de0b229d
        publisher: Stratosphere Lab, CTU Prague
        licence: null
      - address: stratosphereips/IDPS-Comparison-Tool/13cd580fc5b36416d0fe26af6a494f266796935e
        publisher: Stratosphere Lab, CTU Prague
        licence: GPL-2.0
        note: the licence is that of the repository
      - address: stratosphereips/IDPS-Comparison-Tool-Scripts/c1482fdfe180fc8e13eb694ad7b014806cfb85a5
        publisher: Stratosphere Lab, CTU Prague
        licence: GPL-2.0
        note: the licence is that of the repository
      - address: stratosphereips/netflowlabeler/417afe16057731fc13d272541b6b6e105a87f72f
        publisher: Stratosphere Lab, CTU Prague
        licence: GPL-2.0
        note: the licence is that of the repository
      - address: stratosphereips/StratosphereLinuxIPS/12f4fd20559c11881ff292dca812eece3c4a6fc3
        publisher: Stratosphere Lab, CTU Prague
        licence: GPL-2.0
        note: the licence is that of the repository
      - address: stratosphereips/security-datasets-for-testing/1c90a3692012ad7ee9c271241965da4e2799f957
        publisher: Stratosphere Lab, CTU Prague
        licence: GPL-2.0
        note: the licence is that of the repository
      - address: yungshenglu/USTC-TFC2016/4bc9683b996f582c3843815b68da8e4dce9c7e1e
        publisher: USTC-TFC2016
        licence: MPL-2.0
        note: the licence is that of the repository
      - address: corelight/zeek-asyncrat-detector/0c08b157a218b7aa9732c2ab27e0faa53f99cb0f
        publisher: Corelight
        licence: BSD-3-Clause
        note: the licence is that of the repository
      - address: corelight/zeek-quasarrat-detector/7f44ae52ef8801a550dc5b369656e48d8baea59c
        publisher: Corelight
        licence: BSD-3-Clause
        note: the licence is that of the repository
      - address: corelight/zeek-strrat-detector/0ed4ce0e42df1dc64edc2e93e3f2693a8dfc903b
        publisher: Corelight
        licence: BSD-3-Clause
        note: the licence is that of the repository
      - address: keithjjones/zeek-njrat-detector/bff1eee3e830a1e79e5aeef09e479162a6a6bb95
        publisher: keithjjones
        licence: CC BY-SA 4.0
        note: the licence is that of the repository
      - address: OTRF/Security-Datasets/d9d40ef123d2c87d5d3df28c96bcab4f0faccc87
        publisher: Open Threat Research Forge
        licence: MIT
      - address: aucad/sensor-data/d3721027ab5bd6eafb5ef740bc685e60061c4716/iot-sentinel
        publisher: Aalto University (IoT Sentinel)
        licence: null
  atomic-evtx:
    description: Windows logs of 954 runs of Atomic Red Team tests, and of ordinary use
    origins:
      - address: arniki/atomic-evtx/8de5fa8f158b4d72d1e3c6f07053162c90ee6238
        publisher: arniki
        licence: null
        note: its README offers it for research
  sigma:
    description: Sigma rules, with the sample events that they must match
    origins:
      - address: SigmaHQ/sigma/8eaafff1f2845a696050e05e72ba1140ee190698
        publisher: SigmaHQ
        licence: Detection Rule License 1.1
        note: a match must name the rule's author
  evtx-to-mitre:
    description: EVTX files of attacks, from many Windows channels
    origins:
      - address: mdecrevoisier/EVTX-to-MITRE-Attack/8119420d43bc0163200d64a733a80ad6e9cacf90
        publisher: mdecrevoisier
        licence: CC0-1.0
  tram:
    description: sentences of threat reports, labelled with ATT&CK techniques
    origins:
      - address: center-for-threat-informed-defense/tram/f29793d8d665f7f552898696e00065ef24a29a20
        publisher: Center for Threat-Informed Defense
        licence: Apache-2.0
