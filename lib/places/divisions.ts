import { areaList } from '@vant/area-data';

/** A province, a city in it, or a district or county in that, spelled as postings store them. */
export type Division = {
  province: string;
  city: string | null;
  district: string | null;
  /** The name with its suffix: 杭州市 for the city 杭州. */
  officialName: string;
};

const PROVINCE_SUFFIX = /(?:省|市|特别行政区|(?:壮族|回族|维吾尔)?自治区)$/;

/** Provinces that are one city, whatever the data puts between them and their districts. */
const CITY_PROVINCES = new Set(['北京', '天津', '上海', '重庆', '香港', '澳门']);

/** A heading for the counties that answer to their province directly. Each counts as a city. */
const DIRECT_COUNTIES = /直辖/;

/** The data also lists towns and business zones, which are not divisions of this level. */
const DISTRICT_NAME = /(?<!开发|高新|[业工]园|管理|示范|其它|市辖)[区县市旗]$/;

const PROVINCE_CODE_DIGITS = 2;
const CITY_CODE_DIGITS = 4;

/** Every division, provinces first, then cities, then districts. */
export function listDivisions(): Division[] {
  const provinces = new Map<string, Division>();
  const cities = new Map<string, Division>();
  const counties: Division[] = [];

  for (const [code, officialName] of Object.entries(areaList.province_list)) {
    const province = officialName.replace(PROVINCE_SUFFIX, '');
    const city = CITY_PROVINCES.has(province) ? province : null;
    provinces.set(code.slice(0, PROVINCE_CODE_DIGITS), { province, city, district: null, officialName });
  }

  for (const [code, officialName] of Object.entries(areaList.city_list)) {
    const parent = provinces.get(code.slice(0, PROVINCE_CODE_DIGITS));
    if (!parent || parent.city || DIRECT_COUNTIES.test(officialName)) continue;
    cities.set(code.slice(0, CITY_CODE_DIGITS), cityIn(parent, officialName));
  }

  for (const [code, officialName] of Object.entries(areaList.county_list)) {
    const parent =
      cities.get(code.slice(0, CITY_CODE_DIGITS)) ?? provinces.get(code.slice(0, PROVINCE_CODE_DIGITS));
    if (!parent || !DISTRICT_NAME.test(officialName) || officialName === parent.officialName) continue;
    counties.push(
      parent.city ? { ...parent, district: officialName, officialName } : cityIn(parent, officialName),
    );
  }

  return [...provinces.values(), ...cities.values(), ...counties];
}

function cityIn({ province }: Division, officialName: string): Division {
  const city = officialName.replace(province === '台湾' ? /[市县]$/ : /市$/, '');
  return { province, city, district: null, officialName };
}
