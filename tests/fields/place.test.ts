import { expect, test } from 'vitest';
import { lookUpPlace, provinceOf } from '../../lib/places/gazetteer.ts';
import { parsePlace } from '../../lib/posting/fields/place.ts';
import { readDraft } from '../../lib/posting/read-draft.ts';

test.each([
  ['总部位于深圳，工作地点：合肥、成都', ['合肥', '成都'], null, null],
  ['总部位于深圳', [], null, null],
  ['浙江-杭州-滨江区', ['杭州'], '浙江', '滨江区'],
  ['杭州/宁波', ['杭州', '宁波'], '浙江', null],
  ['广东省深圳市、江苏省南京市', ['深圳', '南京'], null, null],
  ['长春 - 朝阳', ['长春'], '吉林', '朝阳区'],
  ['辽宁朝阳', ['朝阳'], '辽宁', null],
  ['上海市南京西路100号', ['上海'], '上海', null],
  ['北京 朝阳区 双桥', ['北京'], '北京', '朝阳区'],
  ['江阴', ['无锡'], '江苏', '江阴市'],
  ['湖北仙桃', ['仙桃'], '湖北', null],
  ['恩施州', ['恩施土家族苗族自治州'], '湖北', null],
  ['吉林省', [], '吉林', null],
  ['吉林·船营区', ['吉林'], '吉林', '船营区'],
  ['臺中市西屯區', ['台中'], '台湾', '西屯区'],
  ['Shanghai, China', ['上海'], '上海', null],
  ['鼓楼区', [], null, null],
  ['中山路18号', [], null, null],
])('%s is in %j, %s, %s', (text, cities, province, district) => {
  expect(parsePlace(text)).toEqual({ cities, province, district, remote: false });
});

test('a job can be both in a city and remote', () => {
  expect(parsePlace('武汉（可远程）')).toMatchObject({ cities: ['武汉'], remote: true });
});

test('the gazetteer leads from a name to its division, and from a city to its province', () => {
  expect(lookUpPlace('昆山')).toMatchObject({ province: '江苏', city: '苏州', district: '昆山市' });
  expect(lookUpPlace('护士')).toBeNull();
  expect(provinceOf('吉林')).toBe('吉林');
  expect(provinceOf('延边朝鲜族自治州')).toBe('吉林');
});

test.each([
  ['青溪大学附属中山医院厦门医院', ['厦门']],
  ['南京青溪大学深圳研究院', ['深圳']],
  ['青溪工业大学（威海）', ['威海']],
  ['北京市青溪中学三亚分校', ['三亚']],
  ['青溪大学附属中山医院', []],
  ['中山市人民医院', ['中山']],
])('%s is in %j, as an address and as an employer', (name, cities) => {
  expect(parsePlace(name).cities).toEqual(cities);
  expect(readDraft({ title: '护士', company: name }, new Date()).cities).toEqual(cities);
});
